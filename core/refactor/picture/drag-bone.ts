import { quote } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import type { JsonNode } from "../../json/json-node";
import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { Playhead } from "../../protocol/picture-intents";
import { DRAG_BONE } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import { keyInForce } from "../../rig/curves";
import { inheritOf } from "../../rig/inherit";
import type { Bone, Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { timelineAround } from "../../rig/timelines";
import { brokenAt } from "../broken-at";
import { noSuch } from "../names";
import { patchMembers } from "../patch-json";
import { defineRefactoring } from "../refactoring";
import { refuseOtherPose, WORLD_AXES } from "./axes";
import { followPathLengths } from "./follow-path-lengths";
import { segmentAt, valuesAt, withKeyAt } from "./key-list";
import { type ChannelChange, type LocalChange, localChange } from "./local-change";
import { openTimelineAt } from "./open-timeline";

export const dragBone = defineRefactoring({
	kind: "dragBone",
	title: "Drag Bone",
	summary: "Moves, turns or scales a bone, in a key or in the setup pose.",
	schema: DRAG_BONE,
	plan,
});

function plan(rig: Rig, { at, bone: name, change, pose }: FieldsOf<typeof DRAG_BONE>): IntentResult {
	const bone = rig.bones.get(name);
	if (!bone) return noSuch(rig, "bone", name);
	const broken = refuseOtherPose(rig, pose) ?? brokenAt(rig, [bone.node, at && timelinesOfBone(rig, at, bone)]);
	if (broken) return broken;
	const [own = WORLD_AXES, parent = WORLD_AXES] = [pose[bone.index], pose[bone.parent?.index ?? -1]];
	const local = localChange(change, own, parent, inheritAt(rig, bone, at));
	if (!local) return { refusal: `Bone ${quote(name)} cannot move here: its parent is scaled to nothing.` };
	const edits = at ? keyChange(rig, at, bone, local) : followPathLengths(rig, changeSetup(bone, local));
	return "refusal" in edits ? edits : { title: `${local.verb} bone ${quote(name)}`, edits, sideEffects: [] };
}

/** As the editor exports them. */
const SETUP_ORDER = ["name", "parent", "length", "rotation", "x", "y", "scaleX", "scaleY", "shearX", "shearY", "color"];

function changeSetup({ node }: Bone, { channels }: LocalChange): TextEdit[] {
	const changes = channels.flatMap(({ field, neutral, apply }) => {
		const value = apply?.(node.member(field)?.number ?? neutral);
		return value === undefined ? [] : [[field, value === neutral ? undefined : value]];
	});
	return patchMembers(node, Object.fromEntries(changes), SETUP_ORDER);
}

function keyChange(rig: Rig, at: Playhead, bone: Bone, local: LocalChange): readonly TextEdit[] | Refusal {
	const edits: TextEdit[][] = [];
	for (const [name, channels] of channelsByTimeline(timelinesOfBone(rig, at, bone), local)) {
		const open = openTimelineAt(rig, at, ["bones", bone.name, name]);
		if ("refusal" in open) return open;
		const posed = valuesAt(open, at.time);
		const isBetweenKeys = segmentAt(open, at.time).next !== undefined;
		const values = channels.map(({ neutral, apply }, index) => {
			const value = posed?.[index] ?? neutral;
			return apply?.(value) ?? (isBetweenKeys ? tidy(value) : value);
		});
		const changes = open.kind.channels.map(({ field = "" }, index) => [
			fieldMeantBy(open.kind.key, field, rig.version)?.name ?? field,
			values[index] === channels[index]?.neutral ? undefined : values[index],
		]);
		edits.push(open.write(withKeyAt(open, at.time, { values, changes: Object.fromEntries(changes) })));
	}
	return edits.flat();
}

/** Each axis is keyed where it is keyed already. Of two timelines for one axis, the later in the text has its way. */
function channelsByTimeline(written: JsonNode | undefined, local: LocalChange): Map<string, readonly ChannelChange[]> {
	const { timeline, channels } = local;
	const names = written?.members().flatMap(({ name, length }) => (length > 0 ? name : [])) ?? [];
	const ofAxis = [`${timeline}x`, `${timeline}y`];
	const isSplit = ofAxis.some((name) => names.includes(name));
	const homes = ofAxis.map(
		(own) => names.findLast((name) => name === own || name === timeline) ?? (isSplit ? own : timeline),
	);
	const together = channels.map((it, axis) => (homes[axis] === timeline ? it : { ...it, apply: undefined }));
	return new Map(
		channels.flatMap((channel, axis) => {
			const home = homes[axis] ?? timeline;
			return channel.apply ? [[home, home === timeline ? together : [channel]] as const] : [];
		}),
	);
}

function timelinesOfBone(rig: Rig, { animation }: Playhead, { name }: Bone): JsonNode | undefined {
	return rig.animations.get(animation)?.node.member("bones")?.member(name);
}

function inheritAt(rig: Rig, bone: Bone, at: Playhead | undefined): string {
	const keys = at && timelinesOfBone(rig, at, bone)?.member("inherit");
	const keyed = keys && keyInForce(timelineAround(rig, keys)?.keys ?? [], Math.fround(at.time));
	return keyed ? (keyed.node.member("inherit")?.string ?? "normal") : inheritOf(bone);
}
