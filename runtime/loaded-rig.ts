import type { SceneAnimation } from "../core/protocol/scene";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { Adapter, Puppet } from "./adapters/adapter";
import { itemAt } from "./adapters/item-at";
import type { Animation, Attachment, SkeletonData } from "./adapters/spine-objects";
import type { Regions } from "./regions";

/** An attachment, and the index of its slot. */
export interface SlotAttachment {
	readonly slot: number;
	readonly attachment: Attachment;
}

/** A runtime's SkeletonData, with its parts at hand by name. */
export class LoadedRig {
	readonly #addresses = new Map<Attachment, AttachmentAddress>();
	#edited = new Map<string, { readonly json: string; readonly animation: Animation }>();

	constructor(
		readonly adapter: Adapter,
		readonly data: SkeletonData,
		readonly regions: Regions,
	) {
		for (const skin of data.skins) {
			skin.attachments.forEach((attachments, index) => {
				for (const [key, attachment] of Object.entries(attachments ?? {})) {
					this.#addresses.set(attachment, { skin: skin.name, slot: itemAt(data.slots, index).name, key });
				}
			});
		}
	}

	/** Replaces the animations that came apart from the setup, and reads only those whose text is new. */
	setAnimations(animations: readonly SceneAnimation[]): void {
		this.#edited = new Map(
			animations.map(({ name, json }) => {
				const known = this.#edited.get(name);
				return [name, known?.json === json ? known : { json, animation: this.#readAnimation(name, json) }];
			}),
		);
	}

	findAnimation(name: string): Animation | undefined {
		return this.#edited.get(name)?.animation ?? this.data.animations.find((animation) => animation.name === name);
	}

	findAttachment(address: AttachmentAddress): SlotAttachment | undefined {
		const slot = this.data.slots.findIndex(({ name }) => name === address.slot);
		const attachment = this.data.skins.find(({ name }) => name === address.skin)?.attachments[slot]?.[address.key];
		return attachment && this.#addresses.has(attachment) ? { slot, attachment } : undefined;
	}

	addressOf(attachment: Attachment): AttachmentAddress | undefined {
		return this.#addresses.get(attachment);
	}

	createPuppet(skinNames: readonly string[]): Puppet {
		const skins = skinNames.flatMap((name) => this.data.skins.find((skin) => skin.name === name) ?? []);
		return this.adapter.createPuppet(this.data, skins);
	}

	#readAnimation(name: string, json: string): Animation {
		this.adapter.readAnimation(json, name, this.data);
		return itemAt(this.data.animations.splice(-1), 0);
	}
}
