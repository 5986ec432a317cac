import { expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { carryBetween } from "../../../core/refactor/carry/carry";
import { deformsOf } from "../../../core/refactor/mesh/deform-keys";
import { addressOf, allAttachments, attachmentAt } from "../../../core/rig/attachments";
import { displacementsOf } from "../../../core/rig/deform";
import { newExport } from "../../support/new-export";
import { documentOf, everything } from "./judge";

const runsOf = (rig, attachment) =>
	deformsOf(rig, attachment).flatMap(({ keys, layout }) => keys.map((key) => displacementsOf(key, layout)));

test.each(FORMAT_VERSIONS)("in %s, a renumbered mesh gets the very numbers that its new export has", (version) => {
	const old = documentOf(everything(version)).rig;
	const deformed = allAttachments(old).filter((attachment) => runsOf(old, attachment).length > 0);
	expect(deformed.length).toBeGreaterThan(1);
	for (const seed of [1, 2, 3]) {
		const { rig } = documentOf(newExport(everything(version), seed).text);
		for (const attachment of deformed) {
			const renumbered = attachmentAt(rig, addressOf(attachment));
			const carry = carryBetween({ rig: old, attachment }, { rig, attachment: renumbered });
			expect(carry.notice).toBeUndefined();
			expect(runsOf(old, attachment).map(carry.displacements)).toEqual(runsOf(rig, renumbered));
		}
	}
});
