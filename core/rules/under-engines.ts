import { JsonNode } from "../json/json-node";
import { ENGINE_NAMES, ENGINE_OF_PROJECT, type EnginesInUse, engineName } from "../protocol/engine";
import { type Finding, levelOf, messageOf, RANK } from "./finding";
import type { EngineFault, Level, Report } from "./rule";

type StrictEngine = keyof EngineFault["outcomes"];

const STRICT_ENGINES: readonly StrictEngine[] = ["csharp", "cpp"];

/** A finding as it is told to a user of these engines. It is never milder than its rule made it. */
export function underEngines(finding: Finding, inUse: EnginesInUse = {}): Finding {
	const { rule, report } = finding;
	const fault = report.engines;
	if (!fault) return finding;
	const affected = STRICT_ENGINES.filter((engine) => fault.outcomes[engine]);
	const named = affected.filter((engine) => inUse.named?.includes(engine));
	const own = levelOf(finding);
	// What is wrong in JavaScript already needs no word on an engine that the user has not named.
	if (affected.length === 0 || (named.length === 0 && own !== "hint")) return finding;
	const told = named.length > 0 ? named : affected;
	const level = levelFor(told, fault, report.at, inUse);
	const message = (): string => `${messageOf(report)} ${consequence(told, fault, inUse)}`;
	return { rule, report: { ...report, severity: RANK[level] < RANK[own] ? level : own, message } };
}

function levelFor(
	engines: readonly StrictEngine[],
	{ outcomes, isExported }: EngineFault,
	at: Report["at"],
	{ named = [], project }: EnginesInUse,
): Level {
	const failing = engines.filter((engine) => outcomes[engine] === "throws" || outcomes[engine] === "crashes");
	if (engines.some((engine) => named.includes(engine))) return failing.length > 0 ? "error" : "suspicion";
	if (named.length > 0 || failing.length === 0 || isExported) return "hint";
	const isInHeader = at instanceof JsonNode && at.path[0] === "skeleton";
	return !isInHeader || failing.some((engine) => project && ENGINE_OF_PROJECT[project] === engine) ? "warning" : "hint";
}

/** "Unity (spine-csharp) throws on it, and Godot (spine-cpp) crashes." */
function consequence(
	engines: readonly StrictEngine[],
	{ outcomes, on = "it" }: EngineFault,
	{ project }: EnginesInUse,
): string {
	const clauses = engines.map((engine, index) => {
		const subject = `${engineName(engine, project)} (${ENGINE_NAMES[engine].runtime})`;
		const outcome = outcomes[engine];
		if (outcome === "misreads") return `${subject} misreads ${index === 0 ? on : "it"}`;
		return index === 0 ? `${subject} ${outcome} on ${on}` : `${subject} ${outcome}`;
	});
	return `${clauses.join(", and ")}.`;
}
