import { rounded } from "../base/numbers";
import { RigDocument } from "../document/rig-document";
import { isAtLeast } from "../format/versions";
import type { Refusal } from "../protocol/intents";
import { MERGE_LABELS, SIDES, SOURCES, type Source, type Three } from "../protocol/merge";
import { type FormatVersion, NEWEST_VERSION, OLDEST_VERSION } from "../protocol/version";
import { fixFirst, isError, repeatInTheWay } from "../refactor/broken-at";
import { Draft } from "../refactor/draft";
import { runAtOnce } from "../refactor/staged";
import { upgrade } from "../refactor/upgrade/upgrade";
import { allAttachments } from "../rig/attachments";
import { doubledMixNotices, removeDoubledMixes } from "../rig/doubled-mixes";
import type { Origin, Rig } from "../rig/rig";
import { messageOf } from "../rules/finding";
import { applyEdits } from "../text/apply-edits";
import { newFaults } from "./new-faults";
import type { Inputs } from "./pass";
import { eachOf } from "./spot";
import { Writer } from "./writer";

/** The three rigs, or why they cannot be merged. An empty base is a rig with nothing in it. */
export function readRigs(
	texts: Three<string>,
	labels: Three<string>,
	origins?: Three<Origin | undefined>,
): Three<Rig> | Refusal {
	const rigs = eachOf(
		texts,
		(text, source) => new RigDocument(source === "base" && !/\S/.test(text) ? "{}" : text, origins?.[source]).rig,
	);
	for (const source of SOURCES) {
		const refused = unreadable(rigs[source]);
		if (refused) return { refusal: `${labels[source]}: ${refused.refusal}` };
	}
	for (const side of SIDES) {
		const other = rigs.base.bones.all.length > 0 ? "base" : "ours";
		if (areRelated(rigs[side], rigs[other])) continue;
		const reason = "few of their bones, slots, attachments and animations have the same names";
		return { refusal: `${labels[side]} and ${inSentence(labels[other])} are not versions of one rig: ${reason}.` };
	}
	if (rigs.ours.header.old && rigs.theirs.header.old) {
		return { refusal: `Both sides are older than Spine ${OLDEST_VERSION}. Upgrade one of them first.` };
	}
	// The upgrade checks an old one.
	for (const side of SIDES.filter((it) => !rigs[it].header.old)) {
		// An error that the base has too is one that the project lives with.
		const errors = newFaults(rigs[side], [rigs.base]).filter(isError);
		const { report } = errors.find((error) => !error.report.followsOn) ?? errors[0] ?? {};
		if (report) return { refusal: `${labels[side]}: ${fixFirst(rigs[side], report.at, messageOf(report)).refusal}` };
	}
	return rigs;
}

/** A label may be a file's name, whose letters must stay as they are. */
function inSentence(label: string): string {
	return Object.values(MERGE_LABELS).includes(label) ? label.toLowerCase() : label;
}

function unreadable(rig: Rig): Refusal | undefined {
	const [fault] = rig.json.errors;
	if (fault) return fixFirst(rig, fault, fault.message);
	const { basis, stated, old } = rig.header;
	if ((basis === "too-old" && !old) || basis === "too-new") {
		return { refusal: `Rigscope merges Spine ${OLDEST_VERSION} to ${NEWEST_VERSION}, and this is ${stated}.` };
	}
	return repeatInTheWay(rig, [rig.json.root]);
}

/** Two rigs of people share "head" and "hip", but not where those hang or what they show. */
function areRelated(one: Rig, other: Rig): boolean {
	const [few, many] = [namesIn(one), namesIn(other)].sort((a, b) => a.size - b.size);
	const shared = [...(few ?? [])].filter((name) => many?.has(name));
	return shared.length >= (few?.size ?? 0) * LEAST_SHARED;
}

const LEAST_SHARED = 0.4;

function namesIn(rig: Rig): Set<string> {
	return new Set([
		...rig.bones.all.slice(1).map(({ name }) => `bone ${name}`),
		...rig.slots.all.map(({ name }) => `slot ${name}`),
		...allAttachments(rig).map(({ key }) => `attachment ${key}`),
		...rig.animations.all.map(({ name }) => `animation ${name}`),
	]);
}

/** Brings the rigs to the later of the two sides' versions. */
export function inOneVersion(
	rigs: Three<Rig>,
	labels: Three<string>,
): (Inputs & { readonly notices: string[] }) | Refusal {
	const [ours, theirs] = [oldestFormat(rigs.ours), oldestFormat(rigs.theirs)];
	const version = isAtLeast(ours, theirs) ? ours : theirs;
	const isConverted = eachOf(rigs, ({ header }) => header.old !== undefined || !header.formats.includes(version));
	const converted: Record<Source, Rig> = eachOf(rigs, withoutDoubledMixes);
	const notices = [...new Set(SIDES.flatMap((side) => doubledMixNotices(rigs[side])))];
	for (const source of SOURCES.filter((it) => isConverted[it])) {
		const rig = converted[source];
		const planned = upgrade.plan(rig, { to: version });
		const result = "next" in planned ? runAtOnce(planned) : planned;
		if ("refusal" in result) return { refusal: `${labels[source]} must become Spine ${version}. ${result.refusal}` };
		converted[source] = new RigDocument(applyEdits(rig.json.source.toString(), result.edits)).rig;
		if (source === "base") continue;
		notices.push(`${labels[source]} is upgraded from Spine ${rig.header.old ?? rig.version} to ${version}.`);
		for (const sentence of result.sideEffects) notices.push(sentence);
	}
	// An upgrade works out numbers, such as handles, that an export would have rounded.
	const rounding = eachOf(rigs, (rig, source) => String([isConverted[source], hasAllDigits(rig)]));
	return { rigs: converted, version, rounding, writer: new Writer(converted), notices };
}

function withoutDoubledMixes(rig: Rig): Rig {
	const draft = new Draft(rig);
	draft.apply(removeDoubledMixes(rig));
	return draft.rig;
}

/** A binary has every digit of its floats, and so has JSON from 4.3 on. Older JSON has two decimals. */
function hasAllDigits({ bones }: Rig): boolean {
	const fractions = bones.all
		.flatMap(({ node }) => ["x", "y", "rotation", "length"].map((name) => node.numberOr(name, 0)))
		.filter((value) => !Number.isInteger(value));
	return fractions.filter((value) => value !== rounded(value, 2)).length * 2 > fractions.length;
}

function oldestFormat({ header, version }: Rig): FormatVersion {
	return header.formats[0] ?? version;
}
