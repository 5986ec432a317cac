import { quote } from "../base/wording";
import type { ValueType } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { readDeform } from "../rig/deform";
import { attachmentAround, deformNumber, describeVertexNumber } from "../rig/packed-number";
import type { Rig } from "../rig/rig";
import { readSequenceTimeline } from "../rig/sequence";
import { type Timeline, timelineAround } from "../rig/timelines";
import { firstDeformNumber, influencesOf, layoutOf, readVertices } from "../rig/vertices";
import { frameNumber } from "./animation-summary";
import { findPlaces, searchFor } from "./find-places";

export interface InlayHint {
	/** The hint goes after this place. */
	readonly position: number;
	readonly label: string;
}

/** Only those that are rare in a file are on unless asked for. */
export const DEFAULT_HINTS = { offsetVertex: true, inheritedDelay: true, weightBones: false, frameNumbers: false };
export type HintKinds = Readonly<Record<keyof typeof DEFAULT_HINTS, boolean>>;

/** A minified rig is one line, so the stretch in view may be the whole file. */
const MAX_HINTS = 2_000;

export function inlayHints(rig: Rig, within: Span, kinds: HintKinds = DEFAULT_HINTS): InlayHint[] {
	const hints: InlayHint[] = [];
	const seen = { start: within.start, end: Math.min(within.end, within.start + LONGEST_STRETCH) };
	for (const { node, type } of findPlaces(rig.json.root, rig.version, HINTED, seen)) {
		const found = type.kind === "list" ? inTimeline(rig, node, type, kinds) : inNumbers(rig, node, kinds);
		for (const hint of found) {
			if (hint.position >= seen.start && hint.position <= seen.end && hints.push(hint) === MAX_HINTS) return hints;
		}
	}
	return hints;
}

const LONGEST_STRETCH = 1_000_000;
const HINTED = searchFor((type) => (type.kind === "list" && type.timeline !== undefined) || type.kind === "numbers");

function inTimeline(rig: Rig, node: JsonNode, type: ValueType, kinds: HintKinds): InlayHint[] {
	const name = type.kind === "list" ? type.timeline?.name : undefined;
	const hinters = [
		...(kinds.frameNumbers ? [frameHints] : []),
		...(kinds.offsetVertex && name === "deform" ? [offsetHints] : []),
		...(kinds.inheritedDelay && name === "sequence" ? [delayHints] : []),
	];
	const timeline = hinters.length > 0 ? timelineAround(rig, node) : undefined;
	return timeline ? hinters.flatMap((hinter) => hinter(rig, timeline)) : [];
}

function frameHints(rig: Rig, { keys }: Timeline): InlayHint[] {
	return keys.flatMap(({ node, time }) => {
		const position = node.member("time")?.end;
		return position && Number.isFinite(time) ? [{ position, label: `frame ${frameNumber(rig, time)}` }] : [];
	});
}

function offsetHints(rig: Rig, timeline: Timeline): InlayHint[] {
	const { attachment, layout, keys } = readDeform(rig, timeline);
	return keys.flatMap(({ offset, offsetNode }) => {
		const number = attachment && deformNumber(rig, attachment, offset);
		if (!number || !layout || !offsetNode) return [];
		const startsVertex = firstDeformNumber(layout, number.vertex) === offset;
		const label = startsVertex ? `vertex ${number.vertex}` : describeVertexNumber(rig, number, unquoted);
		return [{ position: offsetNode.end, label }];
	});
}

function delayHints(rig: Rig, timeline: Timeline): InlayHint[] {
	return readSequenceTimeline(rig, timeline).keys.flatMap(({ node, mode, delayNode }) => {
		const last = node.members().at(-1);
		const inherits = delayNode?.number !== undefined && !node.contains(delayNode);
		return inherits && last && mode !== "hold" ? [{ position: last.end, label: `delay ${delayNode.number}` }] : [];
	});
}

function inNumbers(rig: Rig, node: JsonNode, kinds: HintKinds): InlayHint[] {
	const attachment = kinds.weightBones && node.key === "vertices" ? attachmentAround(rig, node) : undefined;
	const vertices = attachment && layoutOf(rig, attachment)?.influencesBefore && readVertices(attachment);
	if (!vertices) return [];
	const items = node.items();
	return influencesOf(vertices).flatMap(({ at, bone }) => {
		const [position, name] = [items[at]?.end, rig.bones.all[bone]?.name];
		return position !== undefined && name ? [{ position, label: unquoted(name) }] : [];
	});
}

function unquoted(name: string): string {
	return quote(name).slice(1, -1);
}
