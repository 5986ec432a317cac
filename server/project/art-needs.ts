import type { RigDocument } from "../../core/document/rig-document";
import { regionNames } from "../../core/rig/regions";

/** What the search for art must know of a rig, whether that is JSON or binary. */
export interface ArtNeeds {
	/** Not called when the name of a file settles the matter. */
	regions(): ReadonlySet<string>;
	/** `skeleton.images`. The editor writes "" for a project with no such folder. */
	readonly imageFolder?: string | undefined;
}

export function artNeedsOf(document: RigDocument): ArtNeeds {
	return {
		regions: () => regionNames(document.rig),
		imageFolder: document.rig.header.images,
	};
}
