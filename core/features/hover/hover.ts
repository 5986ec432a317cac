import { placeOf } from "../../format/place-of";
import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import { attachmentAround } from "../../rig/packed-number";
import { imageOf } from "../../rig/regions";
import type { Attachment, Rig } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
import { frameNumber } from "../animation-summary";
import { regionNamedAt } from "../navigation";
import { occurrenceAt, quotedSpanOf } from "../symbols/occurrence";
import { describeCurve } from "./describe-curve";
import { describeField } from "./describe-field";
import { describeSequenceKey } from "./describe-sequence-key";
import { attachmentMeantBy, describeAttachmentInFull, describeSymbol } from "./describe-symbol";
import { describeDeformKey, describeVertex } from "./describe-vertex";
import { literal } from "./markdown";

export interface Hover extends Span {
	/** Markdown, in which text from the rig is escaped. */
	readonly paragraphs: readonly string[];
	/** The atlas region whose picture goes with it. */
	readonly region?: string;
}

/** What to say about the text at `position`. */
export function hoverAt(rig: Rig, position: number): Hover | undefined {
	const node = rig.json.nodeAt(position);
	const symbol = occurrenceAt(rig, position);
	if (symbol) {
		const attachment = attachmentMeantBy(rig, symbol);
		const span = quotedSpanOf(symbol);
		return attachment ? aboutAttachment(rig, attachment, span) : hoverOf(span, describeSymbol(rig, symbol));
	}
	const { nameSpan } = node;
	if (nameSpan && position <= nameSpan.end) return hoverOf(nameSpan, describeMember(rig, node));
	if (position < node.start) return undefined;
	if (node.kind === "object" || node.kind === "array") {
		// Only a key's own brace, or every gap between two tokens would have a hover.
		const isOnKey = position === node.start && typeof node.key === "number";
		return isOnKey ? hoverOf({ start: position, end: position + 1 }, describeKey(rig, node)) : undefined;
	}
	const drawn = regionNamedAt(rig, position) === undefined ? undefined : attachmentAround(rig, node);
	if (drawn) return aboutAttachment(rig, drawn, node);
	return hoverOf(node, describeVertex(rig, node) ?? describeCurve(rig, node) ?? describeMember(rig, node));
}

function hoverOf({ start, end }: Span, paragraphs: readonly string[] | undefined): Hover | undefined {
	return paragraphs?.length ? { start, end, paragraphs } : undefined;
}

function aboutAttachment(rig: Rig, attachment: Attachment, { start, end }: Span): Hover {
	const regions = imageOf(attachment)?.regions;
	const region = regions?.[sequenceOf(attachment)?.setup ?? 0] ?? regions?.[0];
	return { start, end, paragraphs: describeAttachmentInFull(rig, attachment), region };
}

function describeMember(rig: Rig, node: JsonNode): string[] {
	const field = placeOf(node, rig.version)?.field;
	if (!field) return node.parent?.key === "lengths" ? describeLength(rig, node) : [];
	const isKeyTime = field.name === "time" && node.path[0] === "animations" && node.number !== undefined;
	return [
		...describeKey(rig, node),
		describeField(field, rig.version),
		...(isKeyTime ? [`Frame ${frameNumber(rig, node.number ?? 0)} at ${rig.header.fps} frames a second.`] : []),
		...(field.name === node.name ? [] : [`Spine ${rig.version} does not read it as ${literal(node.name)}.`]),
	];
}

function describeKey(rig: Rig, node: JsonNode): string[] {
	return [...describeSequenceKey(rig, node), ...describeDeformKey(rig, node)];
}

function describeLength(rig: Rig, node: JsonNode): string[] {
	const isOfPath = typeof node.key === "number" && attachmentAround(rig, node)?.kind === "path";
	return isOfPath ? [`**curve ${node.key}**: the distance along the path to its end.`] : [];
}
