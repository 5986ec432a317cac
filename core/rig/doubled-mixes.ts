import { removeIgnored } from "../json/ignored-members";
import type { RepeatedMember } from "../json/syntax-fault";
import type { TextEdit } from "../protocol/problem";
import type { Rig } from "./rig";

/** When the editor exports a later project for 3.8, it writes the mixes of x and of y under the one name that 3.8 has. */
export function isDoubledMix({ header }: Rig, { name }: RepeatedMember): boolean {
	return (name === "translateMix" || name === "scaleMix") && /^3\.8-from-/.test(header.versionNode?.string ?? "");
}

/** They change no pose. */
export function removeDoubledMixes(rig: Rig): TextEdit[] {
	return removeIgnored(rig.json, doubledMixesIn(rig));
}

/** For people: what `removeDoubledMixes` does to this rig. */
export function doubledMixNotices(rig: Rig): string[] {
	return doubledMixesIn(rig).length > 0
		? ["Where the editor wrote a mix twice, the first is removed. 3.8 reads only the second."]
		: [];
}

function doubledMixesIn(rig: Rig): RepeatedMember[] {
	return rig.json.repeatedMembers.filter((repeat) => isDoubledMix(rig, repeat));
}
