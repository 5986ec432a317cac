import { memoised } from "../../base/memoised";
import { counted, listed, quote } from "../../base/wording";
import type { Fix } from "../../protocol/problem";
import { allAttachments } from "../../rig/attachments";
import type { Declarations } from "../../rig/declarations";
import { type ImageUse, imageOf, regionNames } from "../../rig/regions";
import type { Attachment, Skin } from "../../rig/rig";
import { nearestName } from "../../text/nearest-name";
import { suggesting } from "../did-you-mean";
import { changeTo, setField } from "../fixes";
import type { RuleContext } from "../rule";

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
	const unused = [...available.keys()].filter((name) => !wanted.has(name)).slice(0, MOST_SUGGESTED_FROM);
	const advice = memoised((use: Use, missing: string[]) => adviceFor(use, missing, available, unused));

	for (const use of imageUses(rig.skins)) {
		const missing = use.image.regions.filter((region) => !available.has(region));
		if (missing.length === 0) continue;
		const { attachment, image } = use;
		report({
			at: image.node,
			part: image.node.is(attachment.node) ? "name" : "value",
			message: () => `${sentence(namesOf(missing))}${advice(use, missing).text}`,
			fix: () => advice(use, missing).fix,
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

const imageUses = memoised((skins: Declarations<Skin>): Use[] =>
	allAttachments({ skins }).flatMap((attachment) => {
		const image = imageOf(attachment);
		return image ? [{ attachment, image }] : [];
	}),
);

const MOST_NAMED = 3;
const MOST_SUGGESTED_FROM = 2000;

function namesOf(regions: readonly string[]): string {
	const named = regions.slice(0, MOST_NAMED).map(quote);
	const rest = regions.length - named.length;
	return listed(rest > 0 ? [...named, counted(rest, "more frame")] : named, "or");
}

/** A name that no attachment uses yet is the likelier to be meant. */
function adviceFor({ attachment, image }: Use, missing: string[], available: Available, unused: string[]): Advice {
	const [first = ""] = missing;
	if (first !== image.path) {
		if (missing.length < image.regions.length) return { text: ' Check the sequence\'s "count", "start" and "digits".' };
		const nearest = unused.find((name) => name.startsWith(image.path)) ?? nearestName(first, unused);
		return { text: nearest === undefined ? "" : ` The nearest name is ${quote(nearest)}.` };
	}
	const bare = bareName(first);
	const nearest =
		unused.find((name) => name.includes(bare) && bareName(name) === bare) ??
		nearestName(first, unused) ??
		nearestName(first, available.keys());
	if (nearest === undefined) return { text: "" };
	// The attachment's name and key stay, since timelines and game code refer to them.
	const path = attachment.node.member("path");
	const fix = path ? changeTo(path, nearest, false) : setField(attachment.node, "path", nearest, false);
	return { text: suggesting(nearest), fix };
}

/** Without folders and extension, which generators often get wrong. */
function bareName(region: string): string {
	return region.slice(region.lastIndexOf("/") + 1).replace(/\.(?:png|webp|jpe?g)$/i, "");
}
