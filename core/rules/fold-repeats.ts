import { groupBy } from "../base/group-by";
import { JsonNode } from "../json/json-node";
import { isInList } from "../rig/timelines";
import { beatenAmong } from "./causes";
import { type Finding, isInDamage, levelOf, Reported } from "./finding";
import { type Alike, Folded, Repeats } from "./repeats";

/**
 * A part's findings, with one for each mistake that is made in key after key. A script may make it 100,000 times, of which
 * 1,000 are told, and a report takes several times the text of its key.
 * `findAgain` must give the findings of the keys once more, in the same order.
 */
export function withRepeatsFolded(part: JsonNode, found: Finding[], findAgain: () => Finding[]): Finding[] {
	if (found.length < FEWEST_FOLDED) return found;
	const all: Repeats[] = [];
	const recall = (): void => {
		for (const [index, { findings }] of alikeIn(findAgain()).entries()) all[index]?.remember(findings);
	};
	for (const alike of alikeIn(found)) all.push(new Repeats(part, alike, recall));
	return [...found.filter((finding) => !isOfOneKey(finding)), ...all.map((it) => new Folded(it, 0, it.count))];
}

/** Fewer take less memory as they are. */
const FEWEST_FOLDED = 4;

function alikeIn(found: readonly Finding[]): Alike[] {
	const inKeys = withBeatenSilenced(found.filter(isOfOneKey));
	const starts = Float64Array.from(inKeys.filter(({ verdict }) => !verdict.followsOn).map(({ start }) => start)).sort();
	const shared = new Set(starts.filter((start, index) => starts[index + 1] === start));
	return groupedByTraits(inKeys).map((findings) => ({
		findings: findings.sort((one, other) => one.start - other.start),
		hasRivals: shared.size > 0 && findings.some(({ start }) => shared.has(start)),
	}));
}

/** One mistake may trip two rules in every key. Which of them is told is settled here, unless the user's engines have a say. */
function withBeatenSilenced(findings: readonly Finding[]): Finding[] {
	const rivals = findings
		.filter(({ verdict }) => !verdict.followsOn)
		.map((finding) => ({ finding, start: finding.start, level: levelOf(finding) }));
	const beaten = new Set(Array.from(beatenAmong(rivals), ({ finding }) => finding));
	return findings.map((finding) =>
		beaten.has(finding) && !finding.verdict.engines
			? new Reported(finding.rule, { ...finding.report, followsOn: true, explains: undefined }, true)
			: finding,
	);
}

function isOfOneKey({ standsAlone, verdict: { at } }: Finding): boolean {
	return standsAlone && at instanceof JsonNode && isInList(at);
}

function groupedByTraits(findings: readonly Finding[]): [Finding, ...Finding[]][] {
	// A part has few kinds of mistake, but those that explain their timeline are of another kind in each.
	const kindsByTimeline = new Map<number | undefined, unknown[][]>();
	const kindOf = (finding: Finding): unknown[] => {
		const [traits, timeline] = [traitsOf(finding), finding.verdict.explains?.within[0]?.start];
		const kinds = kindsByTimeline.get(timeline) ?? [];
		const known = kinds.find((kind) => kind.every((trait, index) => trait === traits[index]));
		if (!known) kindsByTimeline.set(timeline, [...kinds, traits]);
		return known ?? traits;
	};
	return [...groupBy(findings, kindOf).values()];
}

/** The same for findings that can share a verdict. They include all that is asked of a verdict's `at`. */
function traitsOf({ rule, verdict }: Finding): unknown[] {
	const { at, part, about, severity, effect, followsOn, explains, engines } = verdict;
	const node = at instanceof JsonNode ? at : undefined;
	const { outcomes: { csharp, cpp } = {}, on, isExported } = engines ?? {};
	return [
		rule,
		node?.kind === "object",
		node && isInDamage(node),
		part,
		about,
		severity,
		effect,
		followsOn,
		explains?.codes.join(),
		csharp,
		cpp,
		on,
		isExported,
	];
}
