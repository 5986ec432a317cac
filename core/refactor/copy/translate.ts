import { capitalised, quote } from "../../base/wording";
import { CONSTRAINT_KINDS } from "../../format/types";
import { type JsonValue, plainValue } from "../../json/plain-value";
import type { Refusal } from "../../protocol/intents";
import type { AttachmentAddress } from "../../protocol/subject";
import { attachmentAt, describeAttachment } from "../../rig/attachments";
import { type DeformKey, displacementsOf, readDeform } from "../../rig/deform";
import { readDrawOrder } from "../../rig/draw-order";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Attachment } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
import { attachmentAddressOf, type Key, type Timeline } from "../../rig/timelines";
import { hasOwnVertices, type VertexLayout } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { type Carry, carryBetween } from "../carry/carry";
import { trimmedRun } from "../mesh/deform-keys";
import type { Changes } from "../patch-json";
import type { Counterparts } from "./counterparts";
import { offsetsAmong } from "./draw-order";

/** A timeline of the source, in the target's names and numbers. */
export interface Translated {
	readonly timeline: Timeline;
	/** The names between its group and its kind, as in `Timeline`. For a draw order folder, its slots. */
	readonly target: readonly string[];
	readonly keys: readonly TranslatedKey[];
}

export interface TranslatedKey {
	readonly key: Key;
	/** All of them, in their order. Absent when they are as written, as most are. */
	readonly members?: Changes;
}

export function membersOf({ key, members }: TranslatedKey): Changes {
	return members ?? (plainValue(key.node) as Record<string, JsonValue>);
}

/** Translates timelines between two rigs of one version, and gathers what the user must be told. */
export class Translator {
	/** Why keys are left out that do have a counterpart. */
	readonly misfits = new Set<string>();
	/** What is only estimated. */
	readonly notices = new Set<string>();
	private readonly carries = new Map<Attachment, Carry | Refusal>();

	constructor(readonly parts: Counterparts) {}

	/** Some keys of a timeline. Nothing when they have no place in the target. */
	translate(timeline: Timeline, keys: readonly Key[]): Translated | Refusal | undefined {
		const { group, kind } = timeline;
		const [name = ""] = timeline.target;
		const address = attachmentAddressOf(timeline);
		if (address) return this.ofAttachment(timeline, keys, address);
		if (group === "slots") return this.ofSlot(timeline, keys, name);
		if (kind.name.startsWith("drawOrder")) return this.ofDrawOrder(timeline, keys);
		if (kind.name === "events") {
			const fired = keys.flatMap((key) => {
				const event = this.parts.of("event", key.node.member("name")?.string ?? "");
				return event === undefined ? [] : [changed(key, { name: event })];
			});
			return fired.length > 0 ? { timeline, target: [], keys: fired } : undefined;
		}
		const part = CONSTRAINT_KINDS.find((it) => it === group) ?? "bone";
		// An empty name keys every physics constraint.
		const own = part === "physics" && name === "" ? name : this.parts.of(part, name);
		return own === undefined ? undefined : { timeline, target: [own], keys: keys.map((key) => ({ key })) };
	}

	private ofSlot(timeline: Timeline, keys: readonly Key[], name: string): Translated | undefined {
		const slot = this.parts.target.slots.get(this.parts.of("slot", name));
		if (!slot) return undefined;
		if (timeline.kind.channels.at(-1)?.field === "dark" && slot.node.member("dark")?.string === undefined) {
			return this.misfit(`Slot ${quote(slot.name)} has no dark colour for its two-colour keys.`);
		}
		const translated = keys.map((key) => {
			const shown = timeline.kind.name === "attachment" && key.node.member("name")?.string;
			// Without the key, the attachment before it would stay on show.
			return shown ? changed(key, { name: this.parts.ofShown(name, shown) ?? null }) : { key };
		});
		return { timeline, target: [slot.name], keys: translated };
	}

	private ofDrawOrder(timeline: Timeline, keys: readonly Key[]): Translated | undefined {
		const { parts } = this;
		const listed = timeline.kind.name === "drawOrderFolder" && timeline.node.parent?.member("slots")?.items();
		const oldSetup = listed ? listed.map(({ string = "" }) => string) : [...parts.source.slots.names()];
		const inFolder = listed && new Set(oldSetup.map((slot) => parts.of("slot", slot)));
		const newSetup = [...parts.target.slots.names()].filter((slot) => !inFolder || inFolder.has(slot));
		if (newSetup.length === 0) return undefined;
		const counterparts = new Map(oldSetup.map((slot) => [slot, parts.nameFor("slot", slot)]));
		const translated = readDrawOrder(parts.source, { ...timeline, keys }).map((change) => {
			for (const { slot } of change.moves) parts.of("slot", slot);
			const offsets = offsetsAmong(newSetup, oldSetup, change, (slot) => counterparts.get(slot) ?? null);
			return changed(change.key, change.moves.length > 0 ? { offsets: offsets.length > 0 ? offsets : undefined } : {});
		});
		return { timeline, target: listed ? newSetup : [], keys: translated };
	}

	private ofAttachment(
		timeline: Timeline,
		keys: readonly Key[],
		address: AttachmentAddress,
	): Translated | Refusal | undefined {
		const { source, target: rig } = this.parts;
		const [from, to] = [attachmentAt(source, address), this.parts.ofAttachment(address)];
		if (!from || !to) return undefined;
		const [target, subject] = [[to.skin.name, to.slot, to.key], capitalised(describeAttachment(to))];
		if (timeline.kind.name === "sequence") {
			if (!sequenceOf(to)) return this.misfit(`${subject} has no sequence for its sequence keys.`);
			return { timeline, target, keys: keys.map((key) => ({ key })) };
		}
		const [owner, link] = [geometryOwner(rig, to), linkOf(rig, to)];
		if (owner && !hasOwnVertices(owner)) return this.misfit(`${subject} has no vertices for its deform keys.`);
		if (link?.inherits && !linkOf(source, from)?.inherits) {
			return this.misfit(`${subject} follows ${quote(link.address.key)}, and would ignore deform keys of its own.`);
		}
		const carry = this.carryTo(from, to);
		if ("refusal" in carry) return carry;
		if (carry.notice) this.notices.add(carry.notice);
		const { layout, keys: deformKeys } = readDeform(source, { ...timeline, keys });
		return layout && { timeline, target, keys: deformKeys.map((key) => carried(key, layout, carry)) };
	}

	private carryTo(from: Attachment, to: Attachment): Carry | Refusal {
		const { source, target } = this.parts;
		const boneName = (name: string): string => this.parts.nameFor("bone", name) ?? name;
		const carry =
			this.carries.get(from) ??
			brokenAt(target, [to.node, geometryOwner(target, to)?.node]) ??
			carryBetween({ rig: source, attachment: from }, { rig: target, attachment: to }, { boneName });
		this.carries.set(from, carry);
		return carry;
	}

	private misfit(sentence: string): undefined {
		this.misfits.add(sentence);
	}
}

/** A deform key for another mesh. One whose numbers stay the same keeps its zeros too. */
export function carried(key: DeformKey, layout: VertexLayout, carry: Carry): TranslatedKey {
	const before = displacementsOf(key, layout);
	const after = carry.displacements(before);
	if (!key.run || (after.length === before.length && after.every((value, at) => value === before[at]))) {
		return { key };
	}
	const { time, offset, vertices, ...rest } = membersOf({ key });
	return { key, members: { time, ...trimmedRun(after, carry.vertexCount), ...rest } };
}

function changed(key: Key, changes: Changes): TranslatedKey {
	return { key, members: { ...membersOf({ key }), ...changes } };
}
