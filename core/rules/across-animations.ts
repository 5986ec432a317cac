import { memoised } from "../base/memoised";
import type { Animation, Rig } from "../rig/rig";
import { withoutAnimations } from "../rig/with-animations";
import type { Finding } from "./finding";

export interface Gathered {
	/** In the order of the animations. */
	readonly findings: Finding[];
	/** Those that there was no answer for. */
	readonly pending: Animation[];
}

/**
 * Gathers the findings of all a rig's animations. A keystroke changes one of thousands, so under one setup it asks only
 * about those that are new, or that it has had no answer for.
 */
export function acrossAnimations<Rest extends unknown[]>(
	find: (animation: Animation, rig: Rig, ...rest: Rest) => readonly Finding[] | undefined,
): (rig: Rig, ...rest: Rest) => Gathered {
	const answersUnder = memoised((_bones: Rig["bones"]): Answers => ({ about: [], findings: [] }));
	return (rig, ...rest) => {
		const [answers, setup] = [answersUnder(rig.bones), withoutAnimations(rig)];
		const gathered: Gathered = { findings: [], pending: [] };
		rig.animations.all.forEach((animation, index) => {
			if (answers.about[index] !== animation) {
				const found = find(animation, setup, ...rest);
				answers.about[index] = found && animation;
				answers.findings[index] = found?.length ? found : undefined;
				if (!found) gathered.pending.push(animation);
			}
			const found = answers.findings[index];
			if (found) for (const finding of found) gathered.findings.push(finding);
		});
		return gathered;
	};
}

/** By an animation's place in the rig. */
interface Answers {
	readonly about: (Animation | undefined)[];
	readonly findings: (readonly Finding[] | undefined)[];
}
