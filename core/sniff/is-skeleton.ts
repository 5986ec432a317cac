import { matchAt } from "../json/read-characters";
import { rootMembers } from "./root-members";
import { isWideText } from "./text-encoding";

/**
 * Tells skeleton JSON from other text by its root members, in whatever order they come. It needs no header and no
 * valid syntax, and stops at the first member that settles it, which in an export is the first of all.
 */
export function isSkeleton(text: string): boolean {
	// A rig in an encoding that cannot be read is still one, so that it is reported and not passed over.
	if (isWideText(text)) return isSkeleton(text.replace(/[\0\uFFFD]/g, ""));
	if (!/bones|skeleton|slots/.test(text)) return false;
	const sections = new Set<string>();
	let hasForeignMember = false;
	let isBareHeader = false;
	const members = rootMembers(text);
	for (let next = members.next(); ; next = members.next()) {
		if (next.done) {
			if (next.value === "unbalanced" && hasPartsOfSkeleton(text)) return true;
			break;
		}
		const { name, valueStart } = next.value;
		if (name === "skeleton" && matchAt(VERSIONED_HEADER, text, valueStart)) return true;
		if (name === "skeleton") isBareHeader = matchAt(HASHED_HEADER, text, valueStart) !== undefined;
		const shape = SECTION_SHAPES.get(name);
		if (shape && matchAt(shape, text, valueStart)) sections.add(name);
		else if (!shape && !OTHER_ROOT_MEMBERS.has(name)) hasForeignMember = true;
		if (sections.has("bones") && (sections.has("skeleton") || sections.has("slots"))) return true;
	}
	if (sections.has("bones") && sections.has("skins")) return true;
	if (hasForeignMember) return false;
	return sections.has("bones") || (sections.has("slots") && sections.has("skins")) || isBareHeader;
}

/** A stray bracket or quote, or a damaged beginning, hides what is at the root. Then a part counts wherever it is. */
function hasPartsOfSkeleton(text: string): boolean {
	if (HEADER_ANYWHERE.test(text) || ENCODED_TWICE.test(text)) return true;
	// The lost bracket may be the header's own.
	const header = text.indexOf('"skeleton":');
	if (header >= 0 && matchAt(VERSION_FIELD, text, header)) return true;
	// Zeros show that the other parts were overwritten.
	return PARTS_ANYWHERE.filter((part) => part.test(text)).length >= (text.startsWith("\0") ? 1 : 2);
}

/** A game's own "skeleton" may well have a "spine", but not one that reads like a version. */
const VERSION_FIELD = /[^{}]{0,2000}?\bspine["']?\s*:\s*["']?[0-4]\.\d+(?:\.\d|["'-])/y;
const VERSIONED_HEADER = new RegExp(String.raw`\{${VERSION_FIELD.source}`, "y");
const HASHED_HEADER = /\{\s*"hash"\s*:/y;
const HEADER_ANYWHERE = new RegExp(String.raw`\bskeleton["']?\s*(?::\s*)?${VERSIONED_HEADER.source}`);
/** What a script writes when it serialises text that was JSON already. */
const ENCODED_TWICE = /^\s*"\{(?:\\[nrt]| ){0,20}\\"skeleton\\"/;

/** How each section starts. */
const SECTION_SHAPES: ReadonlyMap<string, RegExp> = new Map([
	["skeleton", /\{[^{}]{0,2000}?\b(?:hash["']?\s*:|spine["']?\s*:\s*(?:["']?\d|["']{2}))/y],
	["bones", /\[\s*(?:\]|\{[^{}]{0,2000}?\bname["']?\s*:)/y],
	["slots", /\[\s*(?:\]|\{[^{}]{0,2000}?\bbone["']?\s*:)/y],
	["skins", /\{\s*["']?default\b|\[\s*\{\s*["']?(?:attachments\b|name["']?\s*:\s*["']?default\b)/y],
]);
const PARTS_ANYWHERE = [
	...[...SECTION_SHAPES].map(
		([name, shape]) => new RegExp(String.raw`\b${name}["']?\s*(?::\s*)?(?!\[\s*\])(?:${shape.source})`),
	),
	// A lost beginning may take several sections with it, and leave only animations and their timelines.
	/"animations"\s*:\s*\{\s*"[^"]{0,200}"\s*:\s*\{\s*"(?:bones|slots)"\s*:\s*\{/,
	/"(?:rotate|translate|rgba|attachment)"\s*:\s*\[\s*\{\s*(?:\}|"(?:time|value|angle|x|y|color|name|curve)")/,
];

const OTHER_ROOT_MEMBERS: ReadonlySet<string> = new Set([
	"animations",
	"events",
	"constraints",
	"ik",
	"transform",
	"path",
	"physics",
	"$schema",
]);
