import { batch, computed } from "@preact/signals";
import * as v from "valibot";
import type { AttachmentAddress, Subject } from "../../core/protocol/subject";
import type { Cursor } from "./cursor";
import type { SessionScope } from "./session-scope";

const NAMES = v.array(v.string());
const ADDRESS = v.object({ skin: v.string(), slot: v.string(), key: v.string() });
const SLIDER = v.object({ name: v.string(), time: v.number() });

/** The skins that the rig wears, and what the user overrides in its slots. */
export class Outfit {
	/** Null until the user chooses. A skin is kept while the rig lacks it, so that an undo brings it back. */
	private readonly chosen = this.scope.remember("skins", null, v.nullable(NAMES));
	/** Skins that are worn in place of the chosen ones until the cursor moves, such as those of a frame that a link led to. */
	readonly borrowed = this.scope.remember("borrowedSkins", null, v.nullable(NAMES));
	readonly hidden = this.scope.remember("hiddenSlots", [], NAMES);
	readonly solo = this.scope.remember("soloSlots", [], NAMES);
	readonly forced = this.scope.remember("forcedAttachments", [], v.array(ADDRESS));
	readonly sliders = this.scope.remember("heldSliders", [], v.array(SLIDER));
	private readonly overrides = [this.hidden, this.solo, this.forced, this.sliders];

	readonly overrideCount = computed(() => this.overrides.reduce((count, list) => count + list.value.length, 0));

	private readonly openingSkin = computed(() => this.scope.rig.value?.scene.openingSkin);
	private readonly own = computed(() => this.chosen.value ?? [this.openingSkin.value ?? []].flat());
	private readonly withoutCursor = computed(() => this.borrowed.value ?? this.own.value);

	/** The skin that is on only because the cursor needs it. */
	readonly cursorSkin = computed(() => missingSkin(this.cursor.asked.value, this.withoutCursor.value));

	/** The cursor's skin replaces a single skin, but goes on top of an outfit that the user combined. */
	readonly wanted = computed((): readonly string[] => {
		const [skins, skin] = [this.withoutCursor.value, this.cursorSkin.value];
		if (skin === undefined) return skins;
		return skins.length > 1 ? [...skins, skin] : [skin];
	});

	/** The skins on show: those that are wanted, less any that the rig turned out to lack. */
	readonly skins = computed((): readonly string[] => {
		const rig = this.scope.rig.value;
		return this.wanted.value.filter(
			(name) => !rig?.selection.skins.includes(name) || rig.scene.skinNames.includes(name),
		);
	});

	/** The attachment that the cursor needs on show: the subject's, or the link to it that the outfit has in its place. */
	readonly focus = computed((): AttachmentAddress | undefined => {
		const { attachment, linkedInSkins = [] } = this.cursor.subject.value ?? {};
		const worn = this.wanted.value.findLast((skin) => skin === attachment?.skin || linkedInSkins.includes(skin));
		return attachment && { ...attachment, skin: worn ?? attachment.skin };
	});

	constructor(
		private readonly scope: SessionScope,
		private readonly cursor: Cursor,
	) {
		scope.on("subject", ({ moved }) => {
			if (moved) this.borrowed.value = null;
		});
		this.followRenames();
	}

	choose(skins: readonly string[]): void {
		batch(() => {
			// The cursor would put its own skin back on.
			if (missingSkin(this.cursor.asked.value, skins) !== undefined) this.cursor.dismiss();
			this.borrowed.value = null;
			this.chosen.value = skins;
		});
	}

	/** Null goes back to the chosen skins. */
	borrow(skins: readonly string[] | null): void {
		const names = skins?.filter((skin) => skin !== "default") ?? null;
		this.borrowed.value = JSON.stringify(names) === JSON.stringify(this.own.value) ? null : names;
	}

	/** Null leaves the slot to the animation. */
	force(slot: string, attachment: AttachmentAddress | null): void {
		const others = this.forced.value.filter((forced) => forced.slot !== slot);
		this.forced.value = attachment ? [...others, { skin: attachment.skin, slot, key: attachment.key }] : others;
	}

	/** Null leaves the slider to its bone and its keys. */
	holdSlider(name: string, time: number | null): void {
		const others = this.sliders.value.filter((held) => held.name !== name);
		this.sliders.value = time === null ? others : [...others, { name, time }];
	}

	clearOverrides(): void {
		batch(() => {
			for (const list of this.overrides) list.value = [];
		});
	}

	/** A chosen skin that is gone was renamed if a new name stands in its place, among as many skins as before. */
	private followRenames(): void {
		let before: readonly string[] = [];
		this.scope.effect(() => {
			const [names, chosen] = [this.scope.rig.value?.scene.skinNames ?? [], this.chosen.value ?? []];
			const renamed = chosen.map((name) => {
				const now = names.length === before.length && !names.includes(name) ? names[before.indexOf(name)] : undefined;
				return now === undefined || before.includes(now) ? name : now;
			});
			// While a name is being typed, its skin may be missing for a moment.
			if (renamed.every((name) => names.includes(name) || !before.includes(name))) before = names;
			if (renamed.some((name, index) => name !== chosen[index])) this.chosen.value = renamed;
		});
	}
}

/** A skin that must be put on, beside `worn`, for the subject to be seen. */
function missingSkin(subject: Subject | null, worn: readonly string[]): string | undefined {
	if (!subject) return undefined;
	const { attachment, skin = attachment?.skin, anyOfSkins = [], linkedInSkins = [] } = subject;
	const skins = skin === undefined || skin === "default" ? anyOfSkins : [skin, ...linkedInSkins];
	return skins.some((name) => worn.includes(name)) ? undefined : skins[0];
}
