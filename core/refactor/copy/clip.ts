import { escapeSegment } from "../../base/pointer";
import { counted, quote } from "../../base/wording";
import { RigDocument } from "../../document/rig-document";
import { removeChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Clip, CopiedKeys, CopyOffer } from "../../protocol/copying";
import type { Refusal } from "../../protocol/intents";
import type { Span } from "../../protocol/problem";
import { OLDEST_VERSION } from "../../protocol/version";
import { removeDoubledMixes } from "../../rig/doubled-mixes";
import { locate } from "../../rig/locate";
import type { Animation, Origin, Rig } from "../../rig/rig";
import { skeletonText } from "../../rig/skeleton-text";
import { ancestry, type TimelineHead, timelineAround, timelineHeadsOf } from "../../rig/timelines";
import { suggesting } from "../../rules/did-you-mean";
import { isBreaking } from "../../rules/finding";
import { nearestName } from "../../text/nearest-name";
import { outermost } from "../../text/outermost";
import { brokenAt, fixFirst, isError } from "../broken-at";
import { noSuch } from "../names";
import { runAtOnce } from "../staged";
import { inVersion } from "./in-version";

/** Copies keys out of a rig, with the setup that they need to be understood in another. */
export function clipOf(rig: Rig, keys: CopiedKeys): Clip | Refusal {
	const [fault] = rig.json.errors;
	if (fault) return fixFirst(rig, fault, fault.message);
	if (rig.header.basis === "too-new") return { refusal: `Spine ${rig.header.stated} is newer than Rigscope knows.` };
	if (rig.header.basis === "too-old") {
		const upgraded = runAtOnce(inVersion(rig, OLDEST_VERSION));
		return "refusal" in upgraded ? upgraded : clipOf(upgraded.rig, keys);
	}
	if ((keys.from ?? 0) > (keys.to ?? Number.POSITIVE_INFINITY)) return { refusal: "The span ends before it starts." };
	const names = [...new Set(keys.animations ?? rig.animations.names())];
	const unknown = names.find((name) => !rig.animations.get(name));
	if (unknown !== undefined) return noSuch(rig, "animation", unknown);
	if (names.length === 0) return { refusal: "There is no animation to copy." };

	const copied = names.flatMap((name) => rig.animations.get(name) ?? []);
	const setup = rig.json.root.members().filter(({ name }) => name !== "animations");
	const unwanted = keys.timelines ? timelinesOutside(rig, copied, keys.timelines) : [];
	if ("refusal" in unwanted) return unwanted;
	const broken =
		brokenAt(rig, setup, (finding) => isError(finding) && isBreaking(finding)) ??
		brokenAt(
			rig,
			copied.map(({ node }) => node),
		);
	if (broken) return broken;
	const parts = { skins: rig.skins.all, animations: [...new Set([...copied, ...playedBySliders(rig)])] };
	// The copy lacks the header that excuses a doubled mix.
	const source = skeletonText(rig, parts, outermost([...removeChildren(unwanted), ...removeDoubledMixes(rig)]));
	const { timelines, from, to } = keys;
	return {
		kind: "pasteAnimation",
		animations: names,
		timelines,
		from,
		to,
		source,
		...(rig.origin.isBinary && { sourceIsBinary: true }),
	};
}

/** The same for a source that is only text. */
export function clipOfText(text: string, keys: CopiedKeys, origin?: Origin): Clip | Refusal {
	return clipOf(new RigDocument(text.replace(/^\uFEFF/, ""), origin).rig, keys);
}

/** A rig does not load without these. */
export function playedBySliders(rig: Rig): Animation[] {
	const { all } = rig.constraintsByKind.slider;
	return [...new Set(all.flatMap(({ node }) => rig.animations.get(node.member("animation")?.string) ?? []))];
}

/** What the cursor or the selection is in, the narrowest first; then every animation. */
export function copyOffers(rig: Rig, span: Span): CopyOffer[] {
	const [start, end] = [locate(rig, span.start), locate(rig, span.end)];
	const whole = (name: string): CopyOffer => ({ label: `Animation ${quote(name)}`, keys: { animations: [name] } });
	const others = [...rig.animations.names()].filter((name) => name !== start.animation).map(whole);
	const all = rig.animations.all.length > 1 ? [{ label: `All ${rig.animations.all.length} animations`, keys: {} }] : [];
	if (start.animation === undefined) return [...others, ...all];
	const own = whole(start.animation);
	const timeline = timelineAround(rig, rig.json.nodeAt(span.start));
	if (!timeline) return [own, ...others, ...all];

	const inTimeline = { ...own.keys, timelines: [pathOf(timeline.node)] };
	const label = start.timeline?.label ?? timeline.kind.name;
	const offers = [own, { label: `Timeline ${label}`, keys: inTimeline }];
	const touched = timeline.keys.filter(({ node }) => node.start < span.end && span.start < node.end);
	const [from, to] = [touched[0]?.time, touched.at(-1)?.time];
	if (from !== undefined && to !== undefined && (end.timeline ?? start.timeline)?.pointer === start.timeline?.pointer) {
		const times = from === to ? `at ${from} s` : `from ${from} s to ${to} s`;
		const spans = [
			{ label: `${counted(touched.length, "key")} of ${label}, ${times}`, keys: { ...inTimeline, from, to } },
			{ label: `The keys of every timeline ${times}`, keys: { ...own.keys, from, to } },
		];
		offers.splice(span.start < span.end ? 0 : offers.length, 0, ...spans);
	}
	return [...offers, ...others, ...all];
}

/** The nodes to remove, so that only the timelines at or under `paths` stay. */
function timelinesOutside(rig: Rig, animations: readonly Animation[], paths: readonly string[]): JsonNode[] | Refusal {
	const wanted = new Set(paths.map((path) => path.replace(/^\/|\/$/g, "")));
	const known = new Set<string>();
	const unwanted = animations
		.flatMap((animation) => timelineHeadsOf(rig, animation))
		.filter(({ node }) => {
			// People do not escape the slash in an attachment's key, so both spellings count.
			const own = ancestry(node)
				.slice(IN_ANIMATION)
				.flatMap((step) => [pathOf(step), step.path.slice(IN_ANIMATION).join("/")]);
			for (const path of own) known.add(path);
			return !own.some((path) => wanted.has(path));
		});
	const unknown = [...wanted].find((path) => !known.has(path));
	if (unknown === undefined) return unwanted.map(wholeOf);
	const help = suggesting(nearestName(unknown, known)) || ' A path is like "bones/hip/rotate".';
	return { refusal: `There is no timeline at ${quote(unknown)}.${help}` };
}

/** How many steps lead from the root into an animation. */
const IN_ANIMATION = 2;

function pathOf({ path }: JsonNode): string {
	return path.slice(IN_ANIMATION).map(String).map(escapeSegment).join("/");
}

function wholeOf({ kind, node }: TimelineHead): JsonNode {
	return (kind.name === "drawOrderFolder" && node.parent) || node;
}
