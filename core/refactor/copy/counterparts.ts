import { memoised } from "../../base/memoised";
import { capitalised, quote } from "../../base/wording";
import { MAPPED_KINDS, type MappedKind, type Mapping, type MissingPart } from "../../protocol/copying";
import type { Refusal } from "../../protocol/intents";
import type { AttachmentAddress } from "../../protocol/subject";
import { allAttachments, attachmentsInSlot } from "../../rig/attachments";
import { type Attachment, declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { suggesting } from "../../rules/did-you-mean";
import { nearestName } from "../../text/nearest-name";

type DeclaredKind = Exclude<MappedKind, "attachment">;

/** Each missing part is compared with every name of its kind, so later ones get no suggestions. */
const MOST_SUGGESTED = 200;

/** Finds the target's part for each of the source's, by its name or by the user's map, and notes those that have none. */
export class Counterparts {
	private readonly mapped: ReadonlyMap<string, string | null>;
	private readonly lacking = new Map<string, MissingPart>();

	constructor(
		readonly source: Rig,
		readonly target: Rig,
		map: readonly Mapping[],
	) {
		const entries = map.flatMap((entry) =>
			kindsOf(entry, source, target).map((kind) => [idOf(kind, entry.from, entry.slot), entry.to] as const),
		);
		this.mapped = new Map(entries);
	}

	/** Those that were asked for and not found, but for the ones that the map leaves out. */
	get missing(): MissingPart[] {
		return [...this.lacking.values()];
	}

	/** What the target would call it. It need not have it. */
	nameFor(kind: MappedKind, name: string, slot?: string): string | null {
		const id = [idOf(kind, name, slot), idOf(kind, name)].find((it) => this.mapped.has(it));
		return id === undefined ? name : (this.mapped.get(id) ?? null);
	}

	of(kind: DeclaredKind, name: string): string | undefined {
		const [wanted, declared] = [this.nameFor(kind, name), declarationsOf(this.target, kind)];
		if (wanted === null || declared.get(wanted)) return wanted ?? undefined;
		return this.lacks({ kind, name, label: `${nounOf(kind)} ${quote(name)}` }, declared.names());
	}

	/** For a key that shows an attachment, which any skin may supply. */
	ofShown(slot: string, key: string): string | undefined {
		const ownSlot = this.of("slot", slot);
		return ownSlot === undefined ? undefined : this.keyAmong(attachmentsInSlot(this.target, ownSlot), slot, key, "");
	}

	ofAttachment({ skin, slot, key }: AttachmentAddress): Attachment | undefined {
		const [ownSkin, ownSlot] = [this.of("skin", skin), this.of("slot", slot)];
		if (ownSkin === undefined || ownSlot === undefined) return undefined;
		const keys = this.target.skins.get(ownSkin)?.attachments.get(ownSlot) ?? new Map<string, Attachment>();
		const ownKey = this.keyAmong(keys, slot, key, ` of skin ${quote(skin)}`);
		return ownKey === undefined ? undefined : keys.get(ownKey);
	}

	private keyAmong(keys: ReadonlyMap<string, unknown>, slot: string, name: string, where: string): string | undefined {
		const wanted = this.nameFor("attachment", name, slot);
		if (wanted === null || keys.has(wanted)) return wanted ?? undefined;
		const label = `attachment ${quote(name)} in slot ${quote(slot)}${where}`;
		return this.lacks({ kind: "attachment", name, slot, label }, keys.keys());
	}

	private lacks(part: Omit<MissingPart, "candidates">, names: Iterable<string>): undefined {
		const id = idOf(part.kind, part.name, part.slot);
		if (this.lacking.has(id)) return;
		const candidates = this.lacking.size < MOST_SUGGESTED ? [...names] : [];
		// A part that was renamed is among those that the source does not have.
		const isNew = (name: string): boolean =>
			part.kind === "attachment"
				? !attachmentsInSlot(this.source, part.slot ?? "").has(name)
				: !declarationsOf(this.source, part.kind).get(name);
		const fresh = candidates.filter(isNew);
		const nearest =
			nearestName(part.name, fresh) ??
			fresh.find((name) => name.includes(part.name) || part.name.includes(name)) ??
			nearestName(part.name, candidates);
		this.lacking.set(id, { ...part, candidates, nearest });
	}
}

export function describeMissing({ label, nearest }: MissingPart): string {
	return `${capitalised(label)} has no counterpart.${nearest === undefined ? "" : ` The nearest is ${quote(nearest)}.`}`;
}

/** An entry that names nothing is a slip, and would quietly leave keys out. */
export function refuseMap(map: readonly Mapping[], source: Rig, target: Rig): Refusal | undefined {
	const entry = map.find((it) => kindsOf(it, source, target).length === 0);
	if (!entry) return undefined;
	const kinds = kindsOf({ ...entry, to: null }, source, target);
	const [rig, side, name] = kinds.length > 0 ? [target, "target", entry.to ?? ""] : [source, "source", entry.from];
	const among = kinds.length > 0 ? kinds : entry.kind ? [entry.kind] : MAPPED_KINDS;
	const noun = among.length === 1 && among[0] ? nounOf(among[0]) : "such part as";
	const nearest = nearestName(
		name,
		among.flatMap((kind) => [...namesOf(kind, rig)]),
	);
	return { refusal: `The map does not fit: the ${side} has no ${noun} ${quote(name)}.${suggesting(nearest)}` };
}

/** An entry without a kind is for every kind that has both of its names. */
function kindsOf({ kind, slot, from, to }: Mapping, source: Rig, target: Rig): MappedKind[] {
	const has = (rig: Rig, each: MappedKind, name: string): boolean =>
		each === "attachment" ? keysOf(rig).has(name) : declarationsOf(rig, each).get(name) !== undefined;
	const kinds = slot === undefined ? MAPPED_KINDS : (["attachment"] as const);
	return kinds.filter(
		(each) => (kind ?? each) === each && has(source, each, from) && (to === null || has(target, each, to)),
	);
}

function namesOf(kind: MappedKind, rig: Rig): Iterable<string> {
	return kind === "attachment" ? keysOf(rig) : declarationsOf(rig, kind).names();
}

const keysOf = memoised((rig: Rig) => new Set(allAttachments(rig).map(({ key }) => key)));

function idOf(kind: MappedKind, name: string, slot?: string): string {
	return JSON.stringify([kind, name, slot]);
}
