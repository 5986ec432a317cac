import { memoised } from "../base/memoised";
import { JsonNode, pointerOf } from "../json/json-node";
import type { Refusal } from "../protocol/intents";
import { addressOf, attachmentAt } from "../rig/attachments";
import type { Premise } from "../rig/premise";
import type { Animation, AnimationPart, Rig } from "../rig/rig";
import { type RigParts, skeletonText } from "../rig/skeleton-text";
import { ancestry } from "../rig/timelines";
import { upsetPremises } from "../rig/upset-premises";
import { type Finding, isBreaking } from "../rules/finding";
import { premisesOf } from "../rules/part-findings";
import { leaveOutWhatBreaks } from "./leave-out-what-breaks";

/**
 * What may keep a part of an animation from reaching a runtime as it is written. "direct" is a value in it or around it
 * that breaks, and "keys" is that when it would break under any setup. "indirect" is a comment or a stray comma in it, or
 * something that it rests on and that the setup loses.
 */
export type Harm = "none" | "indirect" | "keys" | "direct";

export type HarmTo = (part: AnimationPart) => Harm;

/** The same object for the same text, which spares each part a comparison. */
export interface SetupText {
	readonly text: string;
}

export function setupTextOf(rig: Rig, setup: RigParts): SetupText {
	const [last, text] = [lastSetup(rig.outline), skeletonText(rig, setup)];
	if (last.current.text !== text) last.current = { text };
	return last.current;
}

const lastSetup = memoised((_outline: object): { current: SetupText } => ({ current: { text: "" } }));

/**
 * The harm to the parts of `animations`. `setup` is the skins and the sliders' animations that the scene has. It is refused
 * when no cut can mend it.
 */
export function harmIn(
	rig: Rig,
	animations: readonly Animation[],
	findings: readonly Finding[],
	setup: RigParts,
	setupText: SetupText,
): HarmTo | Refusal {
	const faults = new Set<string>();
	const [aroundFaults, aroundKeyFaults, aroundSyntax] = [new Set<string>(), new Set<string>(), new Set<string>()];
	let isSetupBroken = false;
	// What is folded lies in one part, so the first tells as much as all.
	for (const { verdict, standsAlone } of findings.filter(isBreaking)) {
		const { at } = verdict;
		const isValue = at instanceof JsonNode;
		const line = ancestry(isValue ? at : rig.json.nodeAt(at.start));
		const [section, entry] = line;
		isSetupBroken ||= section?.name !== "animations" || !entry || setup.animations.some((it) => it.name === entry.name);
		if (section?.name === "animations" && entry && !animations.some((it) => it.name === entry.name)) continue;
		if (isValue) faults.add(pointerOf(at));
		const around = !isValue ? aroundSyntax : standsAlone ? aroundKeyFaults : aroundFaults;
		for (const node of line) around.add(pointerOf(node));
	}
	const upset = isSetupBroken ? upsetByCuts(setupText, rig, setup) : new Set<Premise>();
	if ("refusal" in upset) return upset;
	const isInFault = (node: JsonNode): boolean => ancestry(node).some((it) => faults.has(pointerOf(it)));
	return (part) => {
		const pointer = pointerOf(part.node);
		if (aroundFaults.has(pointer) || isInFault(part.node)) return "direct";
		const isUpset = upset.size > 0 && premisesOf(part, rig).some((premise) => upset.has(premise));
		const isIndirect = isUpset || aroundSyntax.has(pointer);
		if (aroundKeyFaults.has(pointer)) return isIndirect ? "direct" : "keys";
		return isIndirect ? "indirect" : "none";
	};
}

/** To an animation, cutting the setup's faults out is an edit like any other. */
const upsetByCuts = memoised((_: SetupText, rig: Rig, setup: RigParts): ReadonlySet<Premise> | Refusal => {
	const cut = leaveOutWhatBreaks(rig, setup);
	if ("refusal" in cut) return cut;
	const lostAttachments = setup.skins
		.flatMap(({ attachmentList }) => attachmentList)
		.filter((it) => attachmentAt(cut.rig, addressOf(it))?.node.text !== it.node.text);
	return new Set([...upsetPremises(rig, cut.rig), ...lostAttachments.map(({ key }) => key)]);
});
