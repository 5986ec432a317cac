import { groupBy } from "../../base/group-by";
import { pointerSegments } from "../../base/pointer";
import { counted, quote } from "../../base/wording";
import type { Rig } from "../../rig/rig";
import { timelinesOf } from "../../rig/timelines";
import type { CursorContext, Offer, PickList } from "../refactoring";
import { pointersTo, type ScopeFields } from "./rework";

/** One way to use an edit. `label` is given what it is used on: `"walk"`, `an animation`. */
export interface Use<Fields> extends Pick<Offer<Fields>, "known" | "ask"> {
	readonly label: (subject: string) => string;
	/** True when it is wanted as a new animation as often as in place. */
	readonly makesVariant?: boolean;
	/** True to keep it out of the code actions. */
	readonly isRare?: boolean;
}

interface Offers<Fields> {
	readonly offersAt: (rig: Rig, cursor: CursorContext) => Offer<Fields>[];
	readonly offersAnywhere: () => Offer<Fields>[];
}

/** On a timeline's name, the code actions are for that timeline. Anywhere else in an animation, for all of it. */
export function offersOf<Fields extends ScopeFields>(uses: readonly Use<Fields>[]): Offers<Fields> {
	type Asked = keyof ScopeFields;
	const offer = (use: Use<Fields>, subject: string, known: Partial<ScopeFields>, ask: Asked[] = []): Offer<Fields> => ({
		label: use.label(subject),
		known: { ...use.known, ...known } as Partial<Fields>,
		ask: [...ask, ...(use.ask ?? [])],
	});
	const intoNew = ({ label, known, ask = [] }: Offer<Fields>): Offer<Fields> => ({
		label: `${label}, as a new animation`,
		known,
		ask: [...ask, "name"],
	});
	return {
		offersAt(_, { animation, start: { timeline } }): Offer<Fields>[] {
			if (!animation) return [];
			const known = { animation: animation.name };
			return uses.flatMap((use) => {
				if (use.isRare) return [];
				if (timeline && timeline.keyIndex === undefined) {
					const timelines = [timeline.pointer.slice(animation.node.pointer.length)];
					return offer(use, quote(timeline.label), { ...known, timelines });
				}
				const whole = offer(use, quote(animation.name), known);
				return use.makesVariant && !timeline ? [whole, intoNew(whole)] : whole;
			});
		},
		offersAnywhere: () =>
			uses.flatMap((use) => {
				const whole = offer(use, "an animation", {}, ["animation"]);
				return [whole, intoNew(whole), offer(use, "some timelines", {}, ["animation", "timelines"])];
			}),
	};
}

/** Every timeline of the animation, and all that holds more than one. */
export function whichTimelines(rig: Rig, known: Partial<ScopeFields>): PickList<readonly string[]> {
	const animation = rig.animations.get(known.animation);
	const timelines = animation ? timelinesOf(rig, animation).filter(({ keys }) => keys.length > 0) : [];
	const own = new Set(timelines.map((timeline) => pointersTo(timeline).at(-1)));
	const options = [...groupBy(timelines.flatMap(pointersTo), (pointer) => pointer)]
		.filter(([pointer, { length }]) => length > 1 || own.has(pointer))
		.map(([pointer, { length }]) => ({
			label: pointerSegments(pointer).join(" / "),
			description: counted(length, "timeline"),
			value: [pointer],
		}));
	return { prompt: "Which timelines?", options };
}
