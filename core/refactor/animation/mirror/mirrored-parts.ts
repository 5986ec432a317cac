import type { SymbolKind } from "../../../format/types";
import { attachmentAt, attachmentsInSlot } from "../../../rig/attachments";
import { type Attachment, declarationsOf, type Rig } from "../../../rig/rig";
import type { Sides } from "./sides";

/** What stands for each part of a rig on the other side. Every part is its counterpart's counterpart. */
export class MirroredParts {
	/** The names that were asked for, have a word for a side, and have no counterpart. */
	readonly unpaired = new Set<string>();

	constructor(
		readonly rig: Rig,
		private readonly sides: Sides,
		/** False when the sides only change places, and nothing is flipped. */
		readonly reflects: boolean,
	) {}

	/** A part in the middle is its own. */
	of(kind: Exclude<SymbolKind, "attachment">, name: string): string {
		const declared = declarationsOf(this.rig, kind);
		return this.sides.partner(name, (other) => declared.get(other) !== undefined);
	}

	/** The same, for a part that has keys, so that the user is told when it has none. */
	ofKeyed(kind: Exclude<SymbolKind, "attachment">, name: string): string {
		const other = this.of(kind, name);
		if (other === name && this.sides.hasSide(name)) this.unpaired.add(name);
		return other;
	}

	/** The key, in the slot's counterpart, of what stands for an attachment of the slot. */
	ofKey(slot: string, key: string): string | undefined {
		const otherSlot = this.of("slot", slot);
		const other = this.likeliestKey(slot, key, otherSlot);
		if (other !== undefined && this.likeliestKey(otherSlot, other, slot) === key) return other;
		return otherSlot === slot ? key : undefined;
	}

	ofAttachment(attachment: Attachment): Attachment | undefined {
		const other = this.likeliestAttachment(attachment);
		return other && this.likeliestAttachment(other) === attachment ? other : undefined;
	}

	private likeliestKey(slot: string, key: string, otherSlot: string): string | undefined {
		const keys = attachmentsInSlot(this.rig, otherSlot);
		const setupOf = (name: string): string | undefined => this.rig.slots.get(name)?.node.member("attachment")?.string;
		const byName = [...this.sides.candidates(key), key].find((other) => keys.has(other));
		return byName ?? (key === setupOf(slot) ? setupOf(otherSlot) : undefined);
	}

	private likeliestAttachment({ skin, slot, key }: Attachment): Attachment | undefined {
		const otherKey = this.ofKey(slot, key);
		if (otherKey === undefined) return undefined;
		const address = { slot: this.of("slot", slot), key: otherKey };
		const inSkin = (name: string): Attachment | undefined => attachmentAt(this.rig, { ...address, skin: name });
		return inSkin(skin.name) ?? inSkin(this.of("skin", skin.name));
	}
}
