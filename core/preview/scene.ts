import { memoised } from "../base/memoised";
import { RigDocument } from "../document/rig-document";
import { removeIgnored } from "../json/ignored-members";
import type { Refusal } from "../protocol/intents";
import type { TextEdit } from "../protocol/problem";
import { openingSkin, type Scene, type SceneAnimation, type SceneResult, type SceneSelection } from "../protocol/scene";
import { OLD_VERSIONS, POSED_BY, type RuntimeVersion, TRAITS } from "../protocol/version";
import { Draft } from "../refactor/draft";
import { runAtOnce } from "../refactor/staged";
import { inKnownFormat } from "../refactor/upgrade/old-versions";
import { runSteps } from "../refactor/upgrade/run-steps";
import { playedFirstShear } from "../refactor/upgrade/shear-mixes";
import { withEditsInAnimation } from "../refactor/with-edits-in-animation";
import { attachmentsInSlot } from "../rig/attachments";
import type { Header } from "../rig/header";
import type { Animation, Rig } from "../rig/rig";
import { type RigParts, skeletonText } from "../rig/skeleton-text";
import { foldedFaults } from "../rules/find-faults";
import { type Finding, isBreaking } from "../rules/finding";
import { leaveOutWhatBreaks, type SafeRig } from "./leave-out-what-breaks";
import { neededParts, sliderAnimations } from "./needed-parts";
import { timelineRows } from "./timeline-rows";
import { versionNoticeOf } from "./version-notice";

/**
 * What a runtime may be given of the rig: what was selected or else all, and nothing that the rules say would break it.
 * `edits` are shown as if they had been made, without a copy of the whole file.
 */
export function buildScene(
	document: RigDocument,
	selected?: SceneSelection,
	edits: readonly TextEdit[] = [],
): SceneResult {
	const source = sceneSource(document, selected, edits, withEditsInAnimation);
	if ("refusal" in source) return source;
	const safe = makeSafe(source, source.needed);
	if ("refusal" in safe) return safe;
	const animations = source.asked.map((animation) => ({
		name: animation.name,
		json: safe.rig.animations.get(animation.name)?.node.text ?? "{}",
		...source.reading,
		...(selected?.timelines && { timelines: timelineRows(source.rig, animation, source.findings) }),
	}));
	return { scene: { ...sceneAround(source, safe), animations } };
}

/** What a scene is made from. */
export interface SceneSource {
	/** As the file has it. */
	readonly header: Header;
	readonly rig: Rig;
	/** Those that `rig` does not have yet. */
	readonly editsLeft: readonly TextEdit[];
	readonly findings: readonly Finding[];
	readonly asked: readonly Animation[];
	readonly needed: RigParts;
	/** How a runtime is to read each animation. */
	readonly reading: Pick<SceneAnimation, "playsEveryShearMix">;
}

export function sceneSource(
	document: RigDocument,
	selected: SceneSelection | undefined,
	edits: readonly TextEdit[],
	withEdits: (rig: Rig, edits: readonly TextEdit[]) => Rig | undefined,
	faultsOf: (rig: Rig) => readonly Finding[] = (rig) => foldedFaults(rig, {}),
): SceneSource | Refusal {
	const refusal = refusalOf(document.rig);
	if (refusal !== undefined) return { refusal };
	const known = inKnownFormat(document.rig);
	if ("refusal" in known) return known;
	const { header } = document.rig;
	// Edits refer to the text as it is written.
	const edited = header.old ? known.rig : withEdits(document.rig, edits);
	const [rig, editsLeft] = edited ? [edited, []] : [document.rig, edits];
	const selection = selected ?? { skins: [...rig.skins.names()], animations: [...rig.animations.names()] };
	const asked = [...new Set(selection.animations)].flatMap((name) => (name && rig.animations.get(name)) || []);
	const mustRestore = TRAITS.holdsFirstShearMix[POSED_BY[rig.version]] && !playedFirstShear(document.rig, rig.version);
	const reading = mustRestore ? { playsEveryShearMix: true } : {};
	return { header, rig, editsLeft, reading, findings: faultsOf(rig), asked, needed: neededParts(rig, selection) };
}

/** The parts without what would break a runtime, in the format of the one that poses them. */
export function makeSafe({ rig, editsLeft, findings }: SceneSource, parts: RigParts): SafeRig | Refusal {
	const isSafe = editsLeft.length === 0 && !findings.some(isBreaking);
	const own = isSafe ? { rig, parts, leftOut: [] } : leaveOutWhatBreaks(rig, parts, editsLeft);
	return "refusal" in own || !isUpgraded(rig) ? own : upgradedTo(POSED_BY[rig.version], own);
}

/** Whether it is posed in a later format than its own. */
export function isUpgraded({ version }: Rig): boolean {
	return POSED_BY[version] !== version;
}

/** All of a scene but its animations. */
export function sceneAround({ header, rig, asked }: SceneSource, safe: SafeRig): Omit<Scene, "animations"> {
	const versionNotice = versionNoticeOf(header, rig, asked);
	return {
		version: POSED_BY[rig.version],
		...(versionNotice && { versionNotice }),
		setup: skeletonText(safe.rig, { ...safe.parts, animations: sliderAnimations(safe.rig) }),
		skinNames: [...rig.skins.names()],
		animationNames: [...rig.animations.names()].filter((name) => name !== ""),
		openingSkin: openingSkinOf(rig.slots, rig),
		fps: rig.header.fps,
		leftOut: safe.leftOut,
	};
}

/** A format whose runtime does not ship is posed from a copy. That copy must pass the rules too before a runtime sees it. */
function upgradedTo(version: RuntimeVersion, { rig, parts, leftOut }: SafeRig): SafeRig | { readonly refusal: string } {
	const draft = new Draft(new RigDocument(skeletonText(rig, parts)).rig);
	// A member that gets a new name would no longer hide its twin.
	draft.apply(removeIgnored(draft.rig.json));
	runAtOnce(runSteps(draft, version));
	const upgraded = draft.rig;
	const whole = { rig: upgraded, parts: { skins: upgraded.skins.all, animations: upgraded.animations.all }, leftOut };
	if (!foldedFaults(upgraded, {}).some(isBreaking)) return whole;
	const safe = leaveOutWhatBreaks(upgraded, whole.parts);
	return "refusal" in safe ? safe : { ...safe, leftOut: [...leftOut, ...safe.leftOut] };
}

function refusalOf({ json, header }: Rig): string | undefined {
	// Comments, trailing commas and a byte order mark leave no doubt about the values.
	const fault = json.errors.find(({ kind }) => kind === "malformed" || kind === "too-deep");
	if (fault) return `The text is not JSON at line ${json.source.positionAt(fault.start).line + 1}. ${fault.message}`;
	if (json.root.kind !== "object") return "The file holds no skeleton.";
	if (header.basis !== "too-old" || header.old) return undefined;
	return `The file is older than Spine ${OLD_VERSIONS[0]}, which Rigscope cannot pose.`;
}

const openingSkinOf = memoised((slots: Rig["slots"], rig: Rig): string | undefined => {
	const fillers = slots.all.flatMap(({ name, node }) => {
		const key = node.member("attachment")?.string;
		return key ? [(attachmentsInSlot(rig, name).get(key) ?? []).map(({ skin }) => skin.name)] : [];
	});
	return openingSkin([...rig.skins.names()], fillers);
});
