import type { CSSProperties, JSX } from "preact";
import { rounded } from "../../../core/base/numbers";
import type { PlacedProblem } from "../../../core/protocol/placed-problem";
import { Icon } from "../../controls/icon-button";
import { type Problems, timeOf } from "./problems";

/** The icons are those of VS Code's Problems view. */
const LEVELS = {
	error: { name: "Error", icon: "error" },
	warning: { name: "Warning", icon: "warning" },
	suspicion: { name: "Suspicion", icon: "info" },
} as const;

export function LevelIcon({ level }: Pick<PlacedProblem, "level">): JSX.Element {
	return (
		<span class={`level-icon ${level}`} role="img" aria-label={LEVELS[level].name}>
			<Icon name={LEVELS[level].icon} />
		</span>
	);
}

interface MarkProps {
	readonly problems: Problems;
	/** The problems that share the mark's place, the gravest first. */
	readonly here: readonly PlacedProblem[];
	readonly style: CSSProperties;
}

/** Leads to its problem. One that stands for several leads to each in turn. */
export function ProblemMark({ problems, here, style }: MarkProps): JSX.Element | null {
	const current = problems.atCursor.value;
	const [gravest] = here;
	const next = (current && here[here.indexOf(current) + 1]) ?? gravest;
	if (!gravest || !next) return null;
	const when = next.moment || next.key ? ` at ${rounded(timeOf(next))} s` : "";
	const others = here.length > 1 ? ` (and ${here.length - 1} more here)` : "";
	const label = `${LEVELS[next.level].name}${when}: ${next.message}${others}`;
	return (
		<button
			type="button"
			class="problem-mark"
			style={style}
			aria-label={label}
			title={label}
			onClick={() => problems.goTo(next)}
		>
			<LevelIcon level={gravest.level} />
		</button>
	);
}
