import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { readSkin } from "./read-skin";
import type { Attachment, Rig, Skin } from "./rig";
import { ancestry } from "./timelines";
import { ownLayout } from "./vertices";

/** A skin after an edit, and what about it may concern the other parts. */
export interface EditedSkin {
	readonly skin: Skin;
	/** Those that came, went, or changed their kind, link or sequence, as they were and as they are. */
	readonly upset: readonly Attachment[];
	/** One that stayed but for the layout of its vertices. */
	readonly reshaped: Attachment | undefined;
	readonly keepsImages: boolean;
}

/** Call it before an edit inside the skin. The result takes the section that was scanned again. */
export function skinAfter(edit: Span, old: Skin, { json, version }: Rig): (section: JsonNode) => EditedSkin {
	const oldLength = json.source.length;
	const places = old.attachmentList.map((attachment) => ({ attachment, ...spanOf(attachment.node) }));
	const inside = places.find((place) => isAround(place, edit))?.attachment;
	const before = inside && traitsOf(inside);
	const attachments = old.node.member("attachments");
	// What is found in an attachment also rests on its skin's other members.
	const keepsNodes = attachments !== undefined && isAround(attachments, edit);
	return (section) => {
		const growth = json.source.length - oldLength;
		const untouched = new Map<number, (typeof places)[number]>();
		for (const place of places) {
			if (place.end <= edit.start) untouched.set(place.start, place);
			else if (place.start >= edit.end) untouched.set(place.start + growth, place);
		}
		// A typed bracket or name may have changed what lies around the edit.
		const formerOf = ({ start, end, name, parent }: JsonNode): Attachment | undefined => {
			const place = untouched.get(start);
			const isSame = place?.attachment.key === name && place.attachment.slot === parent?.name;
			return isSame && place.end - place.start === end - start ? place.attachment : undefined;
		};
		const gone = new Set(old.attachmentList);
		const come = new Set<JsonNode>();
		const scanned = spanOf(section);
		const [, node = section] = ancestry(section);
		const skin = readSkin({ name: old.name, node }, version, (entry) => {
			const former = formerOf(entry);
			if (former) gone.delete(former);
			else come.add(entry);
			return former && keepsNodes && (entry.end <= scanned.start || entry.start >= scanned.end) ? former.node : entry;
		});
		const added = skin.attachmentList.filter((it) => come.has(it.node));
		const [edited] = added;
		const after = edited && added.length === 1 && gone.size === 1 ? traitsOf(edited) : undefined;
		if (!after || after.outline !== before?.outline) {
			const upset = [...gone, ...added];
			return { skin, upset, reshaped: undefined, keepsImages: upset.length === 0 };
		}
		const reshaped = after.layout === before.layout ? undefined : edited;
		return { skin, upset: [], reshaped, keepsImages: after.image === before.image };
	};
}

export function isAround({ start, end }: Span, edit: Span): boolean {
	return start < edit.start && edit.end < end;
}

function spanOf({ start, end }: Span): Span {
	return { start, end };
}

/** The members that other parts rely on. The rest only give an attachment its place and its look. */
const OUTLINE_MEMBERS = ["parent", "source", "skin", "slot", "timelines", "deform", "sequence", "end"];
const IMAGE_MEMBERS = ["path", "name"];

/** As text, which outlasts the edit. */
function traitsOf(attachment: Attachment): { outline: string; image: string; layout: string } {
	const { node, kind, slot, key } = attachment;
	const written = (names: readonly string[]): unknown[] => names.map((name) => node.member(name)?.text);
	return {
		outline: JSON.stringify([slot, key, kind, ...written(OUTLINE_MEMBERS)]),
		image: JSON.stringify(written(IMAGE_MEMBERS)),
		layout: JSON.stringify(ownLayout(attachment)),
	};
}
