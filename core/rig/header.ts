import { inferVersions } from "../format/infer-version";
import type { JsonNode } from "../json/json-node";
import {
	FORMAT_VERSIONS,
	type FormatVersion,
	NEWEST_VERSION,
	OLD_VERSIONS,
	OLDEST_VERSION,
	type OldVersion,
} from "../protocol/version";

export interface Header {
	/** The `spine` field, if there is one. */
	readonly versionNode: JsonNode | undefined;
	/** The first two numbers of that field, such as "3.7", when they name a version of Spine. */
	readonly stated?: string;
	/** How the rig's version was settled. A rig that is too old or too new is read as the nearest format. */
	readonly basis: "stated" | "inferred" | "too-old" | "too-new";
	/** For a rig that is too old to check but can be upgraded, its version. */
	readonly old?: OldVersion;
	/** The formats that it may be, oldest first: one, unless the content had to tell and fits several. */
	readonly formats: readonly FormatVersion[];
	readonly fps: number;
	readonly images: string | undefined;
	readonly audio: string | undefined;
}

/** `inferred` spares it the inference, should it state no version. */
export function readHeader(root: JsonNode, inferred?: Header["formats"]): Header {
	const header = root.member("skeleton");
	const versionNode = header?.member("spine");
	const fps = header?.member("fps")?.number;
	return {
		versionNode,
		...formatStatedBy(versionNode?.string ?? versionNode?.text, root, inferred),
		fps: fps !== undefined && fps >= 1 && fps <= MOST_FPS ? fps : DEFAULT_FPS,
		images: header?.member("images")?.string,
		audio: header?.member("audio")?.string,
	};
}

const DEFAULT_FPS = 30;
const MOST_FPS = 10_000;

/** The leading numbers are the format: "3.8-from-4.0.62" is 3.8. */
function formatStatedBy(
	written: string | undefined,
	root: JsonNode,
	inferred: Header["formats"] | undefined,
): Pick<Header, "stated" | "basis" | "old" | "formats"> {
	const [, major = 0, minor = 0] = /^\s*v?(\d{1,2})\.(\d{1,2})(?!\d)/.exec(written ?? "")?.map(Number) ?? [];
	const stated = `${major}.${minor}`;
	const format = FORMAT_VERSIONS.find((version) => version === stated);
	if (format) return { stated, basis: "stated", formats: [format] };
	const compareWith = (known: FormatVersion): number =>
		major - Number.parseInt(known, 10) || minor - Number(known.split(".")[1]);
	if (compareWith(NEWEST_VERSION) > 0) return { stated, basis: "too-new", formats: [NEWEST_VERSION] };
	// Generators write "1.0" for a version of their own, so the content decides whether that is old data.
	const isSpines = major > 1 || (major === 1 && root.member("skins")?.kind === "object");
	if (isSpines && compareWith(OLDEST_VERSION) < 0) {
		return { stated, basis: "too-old", old: OLD_VERSIONS.find((it) => it === stated), formats: [OLDEST_VERSION] };
	}
	return { basis: "inferred", formats: inferred ?? inferVersions(root) };
}

/** Whether the format table lacks the version that it states. */
export function isUnsupported({ basis }: Header): boolean {
	return basis === "too-old" || basis === "too-new";
}
