import { batch, computed, signal, untracked } from "@preact/signals";
import { groupBy } from "../../../core/base/group-by";
import type { PlacedProblem } from "../../../core/protocol/placed-problem";
import type { Moment } from "../../../core/protocol/problem";
import type { Subject } from "../../../core/protocol/subject";
import type { RigSession } from "../../state/rig-session";

const NONE: readonly PlacedProblem[] = [];

/** The problems of the text that the picture shows, and the one that the cursor is on. */
export class Problems {
	private readonly answer = this.session.query(() => {
		const { revision, playedRevision, call } = this.session;
		playedRevision.value;
		const askedAt = revision.value;
		return () => call("problems", null).then((found) => found && { ...found, askedAt });
	});

	/** The rig in the picture, which stays the same while it plays. */
	readonly rig = computed(() => this.session.picture.value?.rig);

	/** The gravest first. None while they, or the picture, are of another text or config than the present one. */
	readonly all = computed((): readonly PlacedProblem[] => {
		const [found, rig] = [this.answer.value.value, this.rig.value];
		if (found?.askedAt !== this.session.revision.value || found.documentVersion !== rig?.documentVersion) return NONE;
		return rig.outdated === undefined && !rig.selection.trial ? found.problems : NONE;
	});

	/** Those that are written in the animation on show, or can be seen in it. */
	readonly ofAnimation = computed(() => {
		const name = this.session.playback.animation.value;
		return this.all.value.filter(({ animation, moment }) => (moment?.animation ?? animation) === name);
	});

	readonly byTimeline = computed(() => groupBy(this.all.value, ({ timeline }) => timeline));

	private readonly underCursor = computed(() => {
		const subject = this.session.cursor.asked.value;
		return subject ? this.all.value.find((problem) => isOn(problem, subject)) : undefined;
	});

	/** The one under the cursor, or else one in the cursor's key. It goes when another animation is picked. */
	readonly atCursor = computed((): PlacedProblem | undefined => {
		const { cursor, playback } = this.session;
		const [under, subject] = [this.underCursor.value, cursor.subject.value];
		if (!subject) return under?.moment?.animation === playback.animation.value ? under : undefined;
		return under ?? this.all.value.find((problem) => isInKey(problem, subject));
	});

	constructor(readonly session: RigSession) {
		this.followCursor();
	}

	/** Moves the playhead to a problem, and the cursor with it. */
	goTo(problem: PlacedProblem): void {
		this.session.playback.seek(timeOf(problem));
		void this.session.call("reveal", { target: { pointer: problem.pointer }, follow: true });
	}

	/** A problem may be found after the cursor came. The playhead then goes to it, unless the user has moved it since. */
	private followCursor(): void {
		const { session } = this;
		const { animation, time, playing } = session.playback;
		const playhead = computed(() => JSON.stringify([animation.value, time.value]));
		const leftByCursor = signal<string | null>(null);
		session.on("subject", ({ moved }) => {
			if (moved) leftByCursor.value = playhead.value;
		});
		// An edit from the picture, which does not move the cursor, must not move the playhead either.
		session.on("changed", () => {
			leftByCursor.value = null;
		});
		session.effect(() => {
			if (leftByCursor.value === null) return;
			const moment = this.underCursor.value?.moment;
			const isUntouched = !playing.value && playhead.value === leftByCursor.value;
			if (moment || !isUntouched) leftByCursor.value = null;
			if (moment && isUntouched) untracked(() => this.show(moment));
		});
	}

	private show({ animation, time, skins = [] }: Moment): void {
		const { playback, outfit } = this.session;
		batch(() => {
			playback.jumpTo(animation, time);
			if (skins.some((skin) => skin !== "default" && !outfit.wanted.value.includes(skin))) outfit.borrow(skins);
		});
	}
}

/** Where a problem is marked among the times of its animation. */
export function timeOf({ moment, key }: PlacedProblem): number {
	return moment?.time ?? key?.time ?? 0;
}

/** A problem of a whole timeline or animation does not claim the keys in it, or none of them could be looked at. */
function isOn(problem: PlacedProblem, subject: Subject): boolean {
	if (subject.pointer === problem.pointer) return true;
	if (!subject.pointer.startsWith(`${problem.pointer}/`)) return false;
	const isItem = /^\/\d+$/.test(subject.pointer.slice(problem.pointer.length));
	return subject.timeline ? isInKey(problem, subject) : isItem;
}

function isInKey({ timeline, key }: PlacedProblem, subject: Subject): boolean {
	return key !== undefined && timeline === subject.timeline?.pointer && key.index === subject.timeline?.keyIndex;
}
