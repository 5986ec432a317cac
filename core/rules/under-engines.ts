import { JsonNode } from "../json/json-node";
import { ENGINE_NAMES, ENGINE_OF_PROJECT, type EnginesInUse, engineName } from "../protocol/engine";
import { type Finding, levelOf, messageOf, RANK } from "./finding";
import type { EngineFault, Level, Report } from "./rule";

type StrictEngine = keyof EngineFault["outcomes"];

const STRICT_ENGINES: readonly StrictEngine[] = ["csharp", "cpp"];

/** A finding's level for a user of these engines. It is never milder than its rule made it. */
export function levelUnder(finding: Finding, inUse: EnginesInUse = {}): Level {
	const [own, { engines: fault, at }] = [levelOf(finding), finding.verdict];
	const told = fault ? enginesToTell(fault, own, inUse) : [];
	const level = fault && told.length > 0 ? levelFor(told, fault, at, inUse) : own;
	return RANK[level] < RANK[own] ? level : own;
}

/** Its message for that user. */
export function messageUnder(finding: Finding, inUse: EnginesInUse = {}): string {
	const { report } = finding;
	const fault = report.engines;
	const told = fault ? enginesToTell(fault, levelOf(finding), inUse) : [];
	return fault && told.length > 0 ? `${messageOf(report)} ${consequence(told, fault, inUse)}` : messageOf(report);
}

function enginesToTell({ outcomes }: EngineFault, own: Level, inUse: EnginesInUse): StrictEngine[] {
	const named = STRICT_ENGINES.filter((engine) => outcomes[engine] && inUse.named?.includes(engine));
	// What is wrong in JavaScript already needs no word on an engine that the user has not named.
	return named.length > 0 || own !== "hint" ? named : STRICT_ENGINES.filter((engine) => outcomes[engine]);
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
