import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Subject } from "../../core/protocol/subject";
import type { Playback } from "./playback";
import type { SessionScope } from "./session-scope";

/** VS Code says when a hover begins, but not when it ends. */
const HOVER_MS = 4000;

/** What the text's cursor asks for. A move of it moves the playhead; it changes no other choice. */
export class Cursor {
	private readonly latest = signal<Subject | null>(null);
	/** The pointer of the subject that was dismissed. It is saved, since a new page is told that subject again. */
	private readonly dismissed = this.scope.remember("dismissed", null, v.nullable(v.string()));
	private hoverTimer: ReturnType<typeof setTimeout> | undefined;

	/** What the cursor is on, unless that was dismissed. */
	readonly asked = computed(() => (this.latest.value?.pointer === this.dismissed.value ? null : this.latest.value));
	/** The same, for as long as its animation is the one on show. */
	readonly subject = computed(() =>
		(this.asked.value?.animation ?? null) === this.playback.animation.value ? this.asked.value : null,
	);

	/** What the mouse rests on in the text. */
	readonly hovered = signal<Subject | null>(null);
	/** The bone that was last clicked or under the cursor. */
	readonly selectedBone = signal<string | null>(null);

	constructor(
		private readonly scope: SessionScope,
		private readonly playback: Playback,
	) {
		scope.on("subject", ({ subject, moved }) => {
			this.hover(null);
			if (subject && moved) this.goTo(subject);
			if (subject && (moved || subject.pointer !== this.dismissed.value)) this.dismissed.value = null;
			this.latest.value = subject;
		});
		scope.on("hover", ({ subject }) => this.hover(subject));
		scope.effect(() => {
			this.selectedBone.value = this.subject.value?.bone ?? this.selectedBone.peek();
		});
	}

	/** Shows the rig as it plays, until the cursor next moves. */
	dismiss(): void {
		this.dismissed.value = this.latest.value?.pointer ?? this.dismissed.value;
	}

	private goTo(next: Subject): void {
		const [{ playing, chosenAnimation }, previous] = [this.playback, this.subject.value];
		// Someone who tunes a key while the animation plays wants to go on watching it.
		if (playing.value && previous && isSameKey(previous, next)) return;
		const animation = next.animation ?? null;
		if (next.time === undefined && animation === chosenAnimation.value) return;
		playing.value = false;
		this.playback.jumpTo(animation, next.time);
	}

	private hover(subject: Subject | null): void {
		this.hovered.value = subject;
		clearTimeout(this.hoverTimer);
		if (subject) this.hoverTimer = setTimeout(() => this.hover(null), HOVER_MS);
	}
}

function isSameKey(one: Subject, other: Subject): boolean {
	return (
		one.animation === other.animation &&
		one.timeline?.pointer === other.timeline?.pointer &&
		one.timeline?.keyIndex === other.timeline?.keyIndex
	);
}
