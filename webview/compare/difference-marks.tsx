import type { JSX } from "preact";
import { animation } from "../state/selection";
import { differences } from "./differences";
import "./compare.css";

/** On the scrub bar: where the animation on show differs. `position` turns seconds into a CSS length. */
export function DifferenceMarks({ position }: { readonly position: (seconds: number) => string }): JSX.Element {
	const spans = differences.value?.animations.find(({ name }) => name === animation.value)?.spans ?? [];
	return (
		<>
			{spans.map(([from, to]) => (
				<span
					key={from}
					class="difference-mark"
					style={{ left: position(from), width: `calc(${position(to)} - ${position(from)})` }}
				/>
			))}
		</>
	);
}
