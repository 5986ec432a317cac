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
	const places = old.attachmentList.map(placeOf);
	const inside = places.find((place) => isAround(place, edit))?.attachment;
	const before = inside && traitsOf(inside);
	const attachments = old.node.member("attachments");
	// What is found in an attachment also rests on its skin's other members.
	const keepsNodes = attachments !== undefined && isAround(attachments, edit);
	return (section) => {
		const formers = new Formers(places, edit, json.source.length - oldLength);
		const come = new Set<JsonNode>();
		const [, node = section] = ancestry(section);
		const skin = readSkin({ name: node.member("name")?.string ?? "", node }, version, (entry) => {
			const former = formers.take(entry);
			if (!former) come.add(entry);
			return keepsNodes && former?.node.is(entry) ? former.node : entry;
		});
		const gone = formers.untaken();
		const added = skin.attachmentList.filter((it) => come.has(it.node));
		const [edited] = added;
		const after = edited && added.length === 1 && gone.length === 1 ? traitsOf(edited) : undefined;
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

/** Where an attachment was before the edit. */
interface Place extends Span {
	readonly attachment: Attachment;
}

function placeOf(attachment: Attachment): Place {
	return { attachment, start: attachment.node.start, end: attachment.node.end };
}

/** Pairs the attachments that an edit left alone with their entries after it, which must come in the order of the text. */
class Formers {
	private readonly passed: Attachment[] = [];
	private next = 0;

	constructor(
		private readonly places: readonly Place[],
		private readonly edit: Span,
		private readonly growth: number,
	) {}

	take({ start, end, name, parent }: JsonNode): Attachment | undefined {
		let place = this.places[this.next];
		for (; place && this.startNow(place) < start; place = this.places[++this.next]) this.passed.push(place.attachment);
		if (!place || this.startNow(place) !== start || place.end - place.start !== end - start) return undefined;
		// A typed bracket or name may have changed what lies around the edit.
		if (place.attachment.key !== name || place.attachment.slot !== parent?.name) return undefined;
		this.next++;
		return place.attachment;
	}

	untaken(): Attachment[] {
		return [...this.passed, ...this.places.slice(this.next).map(({ attachment }) => attachment)];
	}

	/** -1 for one that the edit touched. */
	private startNow({ start, end }: Place): number {
		return end <= this.edit.start ? start : start >= this.edit.end ? start + this.growth : -1;
	}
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
