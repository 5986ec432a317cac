import { memoised } from "../../base/memoised";
import type { TextEdit } from "../../protocol/problem";
import { type DeformKey, type DeformTimeline, displacementsOf, readDeform } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { patchMembers } from "../patch-json";
import { timelinesUnder } from "../timelines-under";
import { trimmedRun } from "./trimmed-run";

/** The deform timelines that move an attachment's vertices. Those keyed on its links count too. */
export function deformsOf(rig: Rig, owner: Attachment): readonly DeformTimeline[] {
	return deformsByOwner(rig).get(owner) ?? [];
}

/**
 * Passes each key's displacements through `change`, which must leave the setup shape all zeros. `vertexCount` is that
 * of the changed attachment.
 */
export function changeDeforms(
	deforms: readonly DeformTimeline[],
	vertexCount: number,
	change: (displacements: readonly number[]) => number[],
): TextEdit[] {
	return deforms.flatMap(({ keys, layout }) =>
		keys.flatMap((key) => {
			const changed = layout && key.run && change(displacementsOf(key, layout));
			if (!changed || saysAlready(key, changed)) return [];
			return patchMembers(key.node, trimmedRun(changed, vertexCount), ["offset", "vertices"]);
		}),
	);
}

const deformsByOwner = memoised((rig: Rig) => {
	const byOwner = new Map<Attachment, DeformTimeline[]>();
	for (const timeline of timelinesUnder(rig, "attachments", "deform")) {
		const deform = timeline.kind.name === "deform" ? readDeform(rig, timeline) : undefined;
		const owner = deform?.attachment && geometryOwner(rig, deform.attachment);
		if (!deform || !owner) continue;
		const known = byOwner.get(owner) ?? [];
		known.push(deform);
		byOwner.set(owner, known);
	}
	return byOwner;
});

/** Such a key keeps its text, whatever zeros it has left untrimmed. */
function saysAlready({ run, runLength, offset }: DeformKey, displacements: readonly number[]): boolean {
	const written = run?.numbers() ?? [];
	const fits = offset + runLength <= displacements.length;
	return fits && displacements.every((value, at) => value === (written[at - offset] ?? 0));
}
