import { rounded } from "../../core/base/numbers";
import type { EventKey } from "../description";
import type { Pair } from "./diff-side";
import type { Change } from "./rig-diff";
import { SAME_INSTANT } from "./sample-times";
import { cellAt, cellsNear, Unmatched } from "./unmatched";

/** The events of an animation that fire otherwise, newly or no longer. */
export function* diffEvents([before, after]: Pair<readonly EventKey[]>): Generator<Change> {
	const withoutTwins = (events: readonly EventKey[], others: readonly EventKey[]): EventKey[] => {
		const twinOf = matcherOf(others, withValues);
		return events.filter((event) => !twinOf(event));
	};
	const gone = new Set(withoutTwins(before, after));
	const namesakeOf = matcherOf([...gone], ({ name }) => name);
	for (const event of withoutTwins(after, before)) {
		const old = namesakeOf(event);
		if (old) gone.delete(old);
		const what = old ? "has other values" : "now fires";
		yield { kind: "events", time: event.time, message: `event "${event.name}" ${what}` };
	}
	for (const { time, name } of gone) yield { kind: "events", time, message: `event "${name}" no longer fires` };
}

/** Gives each of the events once, for one that has the same id and fires at the same instant. */
function matcherOf(
	events: readonly EventKey[],
	idOf: (event: EventKey) => string,
): (event: EventKey) => EventKey | undefined {
	const unmatched = new Unmatched(events, (event) => `${cellAt(event.time, SAME_INSTANT)} ${idOf(event)}`);
	return (event) =>
		unmatched.take(
			cellsNear(event.time, SAME_INSTANT).map((cell) => `${cell} ${idOf(event)}`),
			({ time }) => Math.abs(time - event.time) <= SAME_INSTANT,
		);
}

function withValues({ name, int, string, audio, float, volume, balance }: EventKey): string {
	return JSON.stringify([name, int, string, audio, rounded(float), rounded(volume), rounded(balance)]);
}
