import { quote } from "../../base/wording";
import { isAtLeast } from "../../format/versions";
import { insertMember, removeChildren, setMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { printInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import { FORMAT_VERSIONS, type FormatVersion, type OldVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import type { Draft } from "../draft";
import type { Staged } from "../staged";
import { dormantMembers, renameFields } from "./foreign-members";
import type { Step } from "./step";
import { TO_4_0 } from "./to-4.0";
import { TO_4_1 } from "./to-4.1";
import { TO_4_2 } from "./to-4.2";
import { TO_4_3 } from "./to-4.3";

/** Takes a draft through each version up to `target`. Gives what had no exact counterpart on the way. */
export function* runSteps(draft: Draft, target: FormatVersion, old?: OldVersion): Staged<string[]> {
	const caveats = new Set<string>();
	const { version: original, header } = draft.rig;
	const route = { old, from: original, to: target };
	// Half-way through a step, the content would no longer tell the version.
	if (header.basis !== "stated") draft.apply(stateVersion(draft.rig, isAtLeast(original, target) ? target : original));
	for (const version of FORMAT_VERSIONS.filter((it) => !isAtLeast(original, it) && isAtLeast(target, it))) {
		yield;
		const dormant = dormantMembers(draft.rig, version);
		for (const member of dormant) caveats.add(removalOf(member, draft.rig.version, version));
		draft.amend(removeChildren(dormant));
		const step = STEPS[version];
		for (const caveat of step.caveats?.(draft.rig, route) ?? []) caveats.add(caveat);
		for (const pass of step.passes) {
			draft.amend(pass(draft.rig, route));
			yield;
		}
		const { rig } = draft;
		// The draft is told each version on the way, so only the last is written.
		const inHeader = version === target ? stateVersion(rig, version) : [];
		draft.amend([...renameFields(rig, version), ...(step.atTheRoot?.(rig) ?? []), ...inHeader]);
		draft.readAs(version);
	}
	return [...caveats];
}

/** By the version that each leads to. */
const STEPS: Record<FormatVersion, Step> = {
	"3.8": { passes: [] },
	"4.0": TO_4_0,
	"4.1": TO_4_1,
	"4.2": TO_4_2,
	"4.3": TO_4_3,
};

export function removalOf({ pointer }: JsonNode, from: string, to: FormatVersion): string {
	return `${quote(pointer)} is removed: ${from} ignores it, but ${to} would not.`;
}

export function stateVersion({ json: { root } }: Rig, version: FormatVersion): TextEdit[] {
	// The first release of that version, as the editor numbers them.
	const release = `${version}.00`;
	const header = root.member("skeleton");
	// spine-csharp throws on a header that has no hash.
	if (header?.kind === "object" && header.length > 0) {
		const hash = header.member("hash") ? [] : [insertMember(header, "hash", '""', 0)];
		return [...hash, setMember(header, "spine", JSON.stringify(release))];
	}
	const json = printInside(root, { hash: "", spine: release });
	return [header ? setMember(root, "skeleton", json) : insertMember(root, "skeleton", json, 0)];
}
