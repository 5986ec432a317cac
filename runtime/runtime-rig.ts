import type { SceneAnimation } from "../core/protocol/scene";
import type { SplitAnimation } from "../core/protocol/split-scene";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { Adapter, Constraint, SkeletonInstance } from "./adapters/adapter";
import { attachmentKind } from "./adapters/kinds";
import { setupValue } from "./adapters/setup-value";
import type { Animation, Attachment, SkeletonData } from "./adapters/spine-objects";
import type { AttachmentKind } from "./frame";
import { PiecedAnimation } from "./pieced-animation";
import type { Regions } from "./regions";

/** An attachment, and the index of its slot. */
export interface SlotAttachment {
	readonly slot: number;
	readonly attachment: Attachment;
}

export interface AddressedAttachment {
	readonly attachment: Attachment;
	readonly address: AttachmentAddress;
}

/** A runtime's SkeletonData, with its parts at hand by name. */
export class RuntimeRig {
	readonly constraints: readonly Constraint[];
	readonly #addresses = new Map<object, AttachmentAddress>();
	readonly #attachments: AddressedAttachment[] = [];
	readonly #slotIndices: ReadonlyMap<string, number>;
	readonly #skins: ReadonlyMap<string, SkeletonData["skins"][number]>;
	#edited = new Map<string, PiecedAnimation>();

	constructor(
		readonly adapter: Adapter,
		readonly data: SkeletonData,
		readonly regions: Regions,
		/** The JSON that `data` was read from. */
		readonly setupJson: string,
	) {
		this.constraints = adapter.constraints(data);
		this.#slotIndices = new Map(data.slots.toReversed().map(({ name, index }) => [name, index]));
		this.#skins = new Map(data.skins.toReversed().map((skin) => [skin.name, skin]));
		for (const { name: skin, attachments } of data.skins) {
			for (const { name: slot, index } of data.slots) {
				const byKey = attachments[index];
				for (const key in byKey) {
					const entry = { attachment: byKey[key] as Attachment, address: { skin, slot, key } };
					this.#attachments.push(entry);
					this.#addresses.set(entry.attachment, entry.address);
				}
			}
		}
	}

	/** Frames a second, as in the editor. */
	get fps(): number {
		const { fps = 0 } = this.data;
		return fps > 0 ? fps : 30;
	}

	/**
	 * Replaces the animations that came apart from the setup, and reads only the timelines whose text is new since
	 * `earlier`, the rig that had them last.
	 */
	setAnimations(animations: readonly (SceneAnimation | SplitAnimation)[], earlier: RuntimeRig = this): void {
		this.#edited = new Map(
			animations.map((it) => {
				const pieces = "json" in it ? [{ pointer: "", json: it.json }] : it.pieces;
				return [it.name, new PiecedAnimation({ ...it, pieces }, this.adapter, this.data, earlier.#edited.get(it.name))];
			}),
		);
	}

	/** An animation that came apart from the setup. */
	pieced(name: string): PiecedAnimation | undefined {
		return this.#edited.get(name);
	}

	/** An animation that a slider plays is in the setup, and may also have come apart from it. */
	animations(): readonly Animation[] {
		const inSetup = this.data.animations.filter(({ name }) => !this.#edited.has(name));
		return [...Array.from(this.#edited.values(), ({ animation }) => animation), ...inSetup];
	}

	attachments(): readonly AddressedAttachment[] {
		return this.#attachments;
	}

	kindOf(attachment: Attachment): AttachmentKind {
		return attachmentKind(this.adapter.classes, attachment);
	}

	findAnimation(name: string): Animation | undefined {
		return this.#edited.get(name)?.animation ?? this.data.animations.find((animation) => animation.name === name);
	}

	findAttachment(address: AttachmentAddress): SlotAttachment | undefined {
		const slot = this.#slotIndices.get(address.slot) ?? -1;
		const attachment = this.#skins.get(address.skin)?.attachments[slot]?.[address.key];
		return attachment && this.#addresses.has(attachment) ? { slot, attachment } : undefined;
	}

	addressOf(attachment: object): AttachmentAddress | undefined {
		return this.#addresses.get(attachment);
	}

	/** The mesh that a linked mesh takes its vertices from. */
	sourceOf(attachment: Attachment): AttachmentAddress | undefined {
		const source = setupValue<object>(attachment, "sourceMesh", "parentMesh");
		return source && this.addressOf(source);
	}

	createSkeleton(skinNames: readonly string[]): SkeletonInstance {
		const skins = skinNames.flatMap((name) => this.#skins.get(name) ?? []);
		return this.adapter.createSkeleton(this.data, skins);
	}
}
