import { type RootMember, rootMembers } from "./root-members";

/**
 * Tells skeleton JSON from other text by its root members, in whatever order they come. It needs no header and no
 * valid syntax, and stops at the first member that settles it, which in an export is the first of all.
 */
export function isSkeleton(text: string): boolean {
	if (!/bones|skeleton|slots/.test(text)) return false;
	const sections = new Set<string>();
	let hasForeignMember = false;
	let isBareHeader = false;
	const members = rootMembers(text);
	for (let next = members.next(); ; next = members.next()) {
		if (next.done) {
			// A stray bracket or quote hides what is at the root, so then a header counts wherever it is.
			if (next.value === "unbalanced" && HEADER_ANYWHERE.test(text)) return true;
			break;
		}
		const { name } = next.value;
		if (name === "skeleton" && startsWith(VERSIONED_HEADER, text, next.value)) return true;
		if (name === "skeleton") isBareHeader = startsWith(HASHED_HEADER, text, next.value);
		const shape = SECTION_SHAPES.get(name);
		if (shape && startsWith(shape, text, next.value)) sections.add(name);
		else if (!shape && !OTHER_ROOT_MEMBERS.has(name)) hasForeignMember = true;
		if (sections.has("bones") && (sections.has("skeleton") || sections.has("slots"))) return true;
	}
	if (sections.has("bones") && sections.has("skins")) return true;
	if (hasForeignMember) return false;
	return sections.has("bones") || (sections.has("slots") && sections.has("skins")) || isBareHeader;
}

/** A game's own "skeleton" may well have a "spine", but not one that reads like a version. */
const VERSIONED_HEADER = /\{[^{}]{0,2000}?\bspine["']?\s*:\s*["']?[0-4]\.\d+(?:\.\d|["'-])/y;
const HASHED_HEADER = /\{\s*"hash"\s*:/y;
const HEADER_ANYWHERE = new RegExp(String.raw`\bskeleton["']?\s*:?\s*${VERSIONED_HEADER.source}`);

/** How each section starts. */
const SECTION_SHAPES: ReadonlyMap<string, RegExp> = new Map([
	["skeleton", /\{[^{}]{0,2000}?\b(?:hash["']?\s*:|spine["']?\s*:\s*(?:["']?\d|["']{2}))/y],
	["bones", /\[\s*(?:\]|\{[^{}]{0,2000}?\bname["']?\s*:)/y],
	["slots", /\[\s*(?:\]|\{[^{}]{0,2000}?\bbone["']?\s*:)/y],
	["skins", /\{\s*["']?default\b|\[\s*\{\s*["']?(?:attachments\b|name["']?\s*:\s*["']?default\b)/y],
]);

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

function startsWith(shape: RegExp, text: string, member: RootMember): boolean {
	shape.lastIndex = member.valueStart;
	return shape.test(text);
}
