import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import { counted, listed, quote } from "../../base/wording";
import { setMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import type { Declarations } from "../../rig/declarations";
import { frameRegion, type ImageUse, imageOf, regionNames } from "../../rig/regions";
import type { Attachment, Skin } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
import { baseName, isImageName } from "../../sniff/file-names";
import { nearestNameAmong } from "../../text/nearest-name";
import { nearestAmong, suggesting } from "../did-you-mean";
import { changeTo, setField } from "../fixes";
import type { Report, RuleContext } from "../rule";

/** The names that some art offers. */
interface Available {
	has(region: string): boolean;
	keys(): Iterable<string>;
}

/** Reports each attachment once, however many of its frames are missing. `sentence` gets their quoted names. */
export function reportMissingArt(
	available: Available,
	{ rig, report }: RuleContext,
	sentence: (names: string) => string,
): void {
	const wanted = regionNames(rig);
	if ([...wanted].every((region) => available.has(region))) return;
	const unused = unusedNames(available)(wanted);
	const advice = memoised((use: Use, missing: string[]) => adviceFor(use, missing, available, unused));

	for (const use of imageUses(rig.skins)) {
		const missing = use.image.regions.filter((region) => !available.has(region));
		if (missing.length === 0) continue;
		const numbering = numberingThatFits(use, available);
		report({
			...(numbering ? { at: numbering.at } : placeOf(use)),
			message: () => `${sentence(namesOf(missing))}${(numbering ?? advice(use, missing)).text}`,
			fix: () => (numbering ?? advice(use, missing)).fix,
		});
	}
}

interface Use {
	readonly attachment: Attachment;
	readonly image: ImageUse;
}

interface Advice {
	readonly text: string;
	readonly fix?: Fix;
}

export const imageUses = memoised((skins: Declarations<Skin>): Use[] => {
	const uses: Use[] = [];
	for (const skin of skins.all) for (const use of imageUsesIn(skin)) uses.push(use);
	return uses;
});

const imageUsesIn = memoised(({ attachmentList }: Skin): Use[] =>
	attachmentList.flatMap((attachment) => {
		const image = imageOf(attachment);
		return image ? [{ attachment, image }] : [];
	}),
);

export function placeOf({ attachment, image }: Use): Pick<Report, "at" | "part"> {
	return { at: image.node, part: image.node.is(attachment.node) ? "name" : "value" };
}

export function namesOf([first = "", ...rest]: readonly string[]): string {
	return rest.length === 0 ? quote(first) : `${quote(first)} or ${counted(rest.length, "more frame")}`;
}

/** The attachment's name and key stay, since timelines and game code refer to them. */
export function drawFrom({ attachment }: Use, region: string): Fix {
	const path = attachment.node.member("path");
	return path ? changeTo(path, region, false) : setField(attachment.node, "path", region, false);
}

/** The names in some art that no attachment asks for. An outdated atlas has hundreds searched at every keystroke. */
export const unusedNames = memoised((available: Available) =>
	memoised((wanted: ReadonlySet<string>): Unused => {
		const all = [...available.keys()].filter((name) => !wanted.has(name)).slice(0, MOST_SUGGESTED_FROM);
		return { all, byBareName: groupBy(all, bareName), nearestTo: nearestNameAmong(all) };
	}),
);

interface Unused {
	readonly all: readonly string[];
	readonly byBareName: ReadonlyMap<string, readonly string[]>;
	readonly nearestTo: (name: string) => string | undefined;
}

const MOST_SUGGESTED_FROM = 2000;

/** The `digits`, the `start`, or both, with which every frame of a sequence is there. */
function numberingThatFits({ attachment, image }: Use, available: Available): (Advice & { at: JsonNode }) | undefined {
	const node = attachment.node.member("sequence");
	const sequence = sequenceOf(attachment);
	const lowest =
		sequence &&
		numberedNames(available)
			.get(withoutNumber(image.path))
			?.find((name) => name.startsWith(image.path) && name !== image.path)
			?.slice(image.path.length);
	if (!node || !sequence || lowest === undefined) return undefined;
	const [digits, start] = [lowest.length, Number(lowest)];
	const change = [{ digits }, { start }, { digits, start }].find((fields) =>
		image.regions.every((_, frame) => available.has(frameRegion(image.path, { ...sequence, ...fields }, frame))),
	);
	if (!change) return undefined;
	const fields = Object.entries(change);
	const settings = listed(
		fields.map(([name, value]) => `"${name}" to ${value}`),
		"and",
	);
	const edits = fields.map(([name, value]) => setMember(node, name, String(value)));
	return {
		at: fields.map(([name]) => node.member(name)).find((field) => field !== undefined) ?? node,
		text: ` Its frames start at ${quote(image.path + lowest)}: set ${settings}.`,
		fix: { title: `Set ${settings}`, safe: false, edits },
	};
}

/** The names that differ only in a number at their end, in the order of that number. */
const numberedNames = memoised((available: Available) => {
	const numberOf = (name: string): number => Number(name.slice(withoutNumber(name).length));
	return groupBy(
		[...available.keys()].sort((a, b) => numberOf(a) - numberOf(b)),
		withoutNumber,
	);
});

function withoutNumber(name: string): string {
	return name.replace(/\d{1,32}$/, "");
}

/** A name that no attachment uses yet is the likelier to be meant. */
function adviceFor(use: Use, missing: string[], available: Available, unused: Unused): Advice {
	const { path, regions } = use.image;
	const [first = ""] = missing;
	const stem = isImageName(path) ? baseName(path) : path;
	const cause = stem === path ? "" : " Leave out the file extension.";
	if (regions.every((region) => available.has(stem + region.slice(path.length))))
		return { text: cause, fix: drawFrom(use, stem) };
	if (first !== path) {
		if (missing.length < regions.length) return { text: ' Check the sequence\'s "count".' };
		const nearest = unused.all.find((name) => name.startsWith(stem)) ?? unused.nearestTo(first);
		return { text: nearest === undefined ? cause : ` The nearest name is ${quote(nearest)}.` };
	}
	const nearest =
		unused.byBareName.get(bareName(first))?.[0] ?? unused.nearestTo(stem) ?? nearestAmong(available)(stem);
	if (nearest === undefined) return { text: cause };
	return { text: (isImageName(nearest) ? "" : cause) + suggesting(nearest, stem), fix: drawFrom(use, nearest) };
}

/** Without folders and extension, which generators often get wrong. */
function bareName(region: string): string {
	return region.slice(region.lastIndexOf("/") + 1).replace(/\.(?:png|webp|jpe?g|avif)$/i, "");
}
