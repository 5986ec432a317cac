import { batch, computed } from "@preact/signals";
import type { Subject } from "../../core/protocol/subject";
import { onHostMessage } from "../host";
import { jumpTo } from "./playhead";
import { perRig } from "./remembered";
import { animation, cursorSkin, playing, shownSkins } from "./selection";

const cursorSubject = perRig<Subject | null>(null);

/** The pointer of the subject that was dismissed, until the cursor next moves. */
const dismissed = perRig<string | undefined>(undefined);

/** What the cursor is on, for as long as its animation is the one on show. */
export const subject = computed((): Subject | null => {
	const current = cursorSubject.value;
	return current && (current.animation ?? null) === animation.value ? current : null;
});

/** Shows the rig as it plays, until the cursor next moves. */
export function dismissSubject(): void {
	dismissed.value = cursorSubject.value?.pointer ?? dismissed.value;
	cursorSubject.value = null;
}

export function followSubject(): void {
	onHostMessage("subject", ({ subject: next, moved }) => {
		// Text that is being typed is often broken, and then the picture stays as it was.
		if (next === null) return;
		batch(() => {
			if (moved) {
				dismissed.value = undefined;
				goTo(next, subject.value);
			}
			if (next.pointer !== dismissed.value) cursorSubject.value = next;
		});
	});
}

/** The skins of which one must be on for the subject to be seen. */
export function skinsOf({ attachment, skin = attachment?.skin, anyOfSkins = [] }: Subject): readonly string[] {
	return skin === undefined || skin === "default" ? anyOfSkins : [skin];
}

function goTo(next: Subject, previous: Subject | null): void {
	const skins = skinsOf(next);
	const isOn = skins.some((skin) => shownSkins.value.includes(skin));
	if (skins[0] !== undefined && !isOn) cursorSkin.value = skins[0];

	// Someone who tunes a key while the animation plays wants to go on watching it.
	if (playing.value && previous && isSameKey(previous, next)) return;

	const nextAnimation = next.animation ?? null;
	if (next.time !== undefined || nextAnimation !== animation.value) {
		playing.value = false;
		jumpTo(nextAnimation, next.time ?? 0);
	}
}

function isSameKey(one: Subject, other: Subject): boolean {
	return (
		one.animation === other.animation &&
		one.timeline?.pointer === other.timeline?.pointer &&
		one.timeline?.keyIndex === other.timeline?.keyIndex
	);
}
