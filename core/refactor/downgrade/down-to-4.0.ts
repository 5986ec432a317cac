import { moveDeformGroup } from "../../convert/deform-group";
import { insertMember, replaceValue } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { timelinesUnder } from "../timelines-under";
import { caveatsOf40 } from "./caveats";
import { putInAnimations, removalOf } from "./put-all";
import { refuseTooManyFrames, sequencesToAttachments } from "./sequences";
import type { StepDown } from "./step-down";

export const DOWN_TO_4_0: StepDown = {
	caveats: caveatsOf40,
	refusal: refuseTooManyFrames,
	passes: [sequencesToAttachments, keepOnlyDeformKeys, (rig) => [...suitEngines(rig), ...moveDeformKeys(rig)]],
};

function keepOnlyDeformKeys(rig: Rig): TextEdit[] {
	const others = rig.animations.all
		.flatMap(({ node }) => node.member("attachments")?.members() ?? [])
		.flatMap((skin) => skin.members())
		.flatMap((slot) => slot.members())
		.flatMap((entry) =>
			entry.member("deform")?.length ? entry.members().filter((it) => it.name !== "deform") : [entry],
		);
	return putInAnimations(
		rig,
		others.map((node) => removalOf({ node })),
	);
}

function moveDeformKeys(rig: Rig): TextEdit[] {
	return rig.animations.all.flatMap(({ node }) => {
		const group = node.member("attachments");
		return (group && moveDeformGroup(rig, group, "deform")) ?? [];
	});
}

/** The older spine-csharp and spine-cpp need a `name` in every attachment key, and six digits for a colour with no alpha. */
function suitEngines(rig: Rig): TextEdit[] {
	const timelines = timelinesUnder(rig, "slots");
	const nameless = timelines.flatMap(({ kind, keys }) =>
		kind.name === "attachment" ? keys.filter(({ node }) => !node.member("name")) : [],
	);
	const keyedColors = timelines.flatMap(({ kind, keys }) => {
		const fields = kind.key.allFields.filter(({ type }) => type.kind === "color" && type.digits === 6);
		return fields.flatMap(({ name }) => keys.map(({ node }) => node.member(name)));
	});
	const colors = [...rig.slots.all.map(({ node }) => node.member("dark")), ...keyedColors];
	return [
		...nameless.map(({ node }) => insertMember(node, "name", "null")),
		...colors.flatMap((color) =>
			color?.string?.length === 8 ? [replaceValue(color, JSON.stringify(color.string.slice(0, 6)))] : [],
		),
	];
}
