import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import { latestOnly } from "../../core/base/latest-only";
import { rigUri } from "./rig";

/** With neither field, the answer is still on its way, or there is no question. */
export interface Answer<Value> {
	readonly value?: Value;
	/** Why the last question failed. `value` is then the answer to an earlier one. */
	readonly failure?: string;
}

/**
 * A `computed` for what must be asked of a worker or the extension. `plan` reads signals and returns the question, or
 * null for none. Nothing is asked while nobody looks, and the last answer stays until the next has come.
 */
export function derived<Value>(plan: () => (() => Promise<Value | null>) | null): ReadonlySignal<Answer<Value>> {
	let question: ReturnType<typeof plan> = null;
	let askedOf: string | null = null;
	let stop: (() => void) | undefined;

	const ask = latestOnly(async () => {
		const [asked, uri] = [question, askedOf];
		try {
			const value = (await asked?.()) ?? null;
			if (value !== null && question !== null && uri === askedOf) answer.value = { value };
		} catch (error) {
			if (question === asked) answer.value = { ...answer.value, failure: errorMessage(error) };
		}
	});

	function replan(): void {
		question = plan();
		if (question === null || askedOf !== rigUri.value) forget();
		askedOf = rigUri.value;
		if (question !== null) ask();
	}

	function forget(): void {
		if (answer.peek() !== NONE) answer.value = NONE;
	}

	const answer: Signal<Answer<Value>> = signal(NONE, {
		watched: () => {
			stop = effect(replan);
		},
		unwatched: () => stop?.(),
	});
	return answer;
}

const NONE = {};
