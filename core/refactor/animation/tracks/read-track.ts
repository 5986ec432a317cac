import { parseColor } from "../../../base/color";
import { fieldMeantBy, numberIn } from "../../../format/fields";
import { CONSTRAINT } from "../../../format/table/constraints";
import type { ConstraintKind, Field, TimelineKind } from "../../../format/types";
import type { JsonNode } from "../../../json/json-node";
import { plainValue } from "../../../json/plain-value";
import { attachmentAt } from "../../../rig/attachments";
import { inheritOf } from "../../../rig/inherit";
import type { Rig } from "../../../rig/rig";
import { readSequenceTimeline, sequenceOf } from "../../../rig/sequence";
import type { Timeline } from "../../../rig/timelines";
import { layoutOf } from "../../../rig/vertices";
import type { Changes } from "../../patch-json";
import { type KeyList, listKeys } from "../../picture/key-list";
import { heldFields, pathOf, type State, type Track, type TrackKey, turnsShortWay } from "./track";

export function readTrack(rig: Rig, timeline: Timeline): Track {
	const { kind, node } = timeline;
	const list = listKeys(kind, rig.version, timeline.keys);
	const fields = heldFields(list);
	const sequenceKeys = kind.name === "sequence" ? readSequenceTimeline(rig, timeline).keys : [];
	// A spread with one more member would give each key a hidden class of its own, which takes more memory than the key.
	const keys = list.keys.map(({ origin, time, values, curve, changes }, index): TrackKey => {
		const source = origin?.node ?? node;
		const held = readHeld(source, fields);
		const key = { origin, time, values, curve, changes, held, run: undefined };
		const playing = sequenceKeys[index];
		if (playing) return { ...key, held: { ...held, delay: playing.mode === "hold" ? undefined : playing.delay } };
		if (kind.name !== "deform") return key;
		const run = { offset: source.numberOr("offset", 0), numbers: source.member("vertices")?.numbers() ?? [] };
		return { ...key, run };
	});
	const written = turnsShortWay(list) ? withWholeTurns(keys) : keys;
	return { ...newTrack(rig, kind, pathOf(timeline)), timeline, keys: written, written };
}

export function newTrack(rig: Rig, kind: TimelineKind, path: readonly string[]): Track {
	const list = { kind, version: rig.version, keys: [] };
	return { ...list, ...setupStateOf(rig, list, path), timeline: undefined, path, written: [] };
}

/** Null and an empty list say no more than a member that is left out. */
function readHeld(node: JsonNode | undefined, fields: readonly Field[]): Changes {
	if (fields.length === 0) return NOTHING.held;
	const members = fields.map(({ name, default: absent }) => {
		const member = node?.member(name);
		const isBlank = !member || member.kind === "null" || (member.kind === "array" && member.length === 0);
		return [name, isBlank ? absent : plainValue(member)];
	});
	return Object.fromEntries(members);
}

/** Each angle as far from the one before as the bone turns. Exactly half a turn goes clockwise. */
function withWholeTurns(keys: readonly TrackKey[]): TrackKey[] {
	let from = 0;
	return keys.map((key) => {
		const [angle = 0] = key.values;
		const turned = angle - 360 * Math.floor((angle - from) / 360 + 0.5);
		from = key.curve === "stepped" ? 0 : turned;
		return { ...key, values: [turned] };
	});
}

/** The key that would leave a timeline's target as it is in the setup pose. */
function setupStateOf(rig: Rig, list: KeyList, path: readonly string[]): Pick<Track, "setup" | "count"> {
	const [group = "", name = "", slot = "", key = ""] = path;
	if (group === "attachments" || group === "deform") {
		const attachment = attachmentAt(rig, { skin: name, slot, key });
		if (list.kind.name === "deform") {
			const setup = { values: [0], held: {}, run: { offset: 0, numbers: [] } };
			return { setup, count: (attachment && layoutOf(rig, attachment)?.vertexCount) ?? 0 };
		}
		const { count = 1, setup = 0 } = (attachment && sequenceOf(attachment)) ?? {};
		return { setup: { values: [], held: { mode: "hold", index: Math.min(setup, count - 1) } }, count };
	}
	if (group === "bones") return { setup: ofBone(rig, list, name), count: 0 };
	if (group === "slots") return { setup: ofSlot(list, rig.slots.get(name)?.node), count: 0 };
	const isConstraint = CONSTRAINT.variants.has(group);
	return { setup: isConstraint ? ofConstraint(rig, list, group as ConstraintKind, name) : NOTHING, count: 0 };
}

const NOTHING: State = { values: [], held: {} };

function ofBone(rig: Rig, { kind, version }: KeyList, name: string): State {
	const bone = rig.bones.get(name);
	if (kind.name === "inherit") return { values: [], held: { inherit: bone && inheritOf(bone) } };
	const values = kind.channels.map(({ field = "" }) => Number(fieldMeantBy(kind.key, field, version)?.default ?? 0));
	return { values, held: {} };
}

function ofSlot({ kind }: KeyList, slot: JsonNode | undefined): State {
	if (kind.name === "attachment") return { values: [], held: { name: slot?.member("attachment")?.string } };
	const values = kind.channels.map(({ field, component = ALPHA }) => {
		const color = slot?.member(field === "dark" ? "dark" : "color")?.string;
		return parseColor(color ?? "")?.[component] ?? 1;
	});
	return { values, held: {} };
}

const ALPHA = 3;

function ofConstraint(rig: Rig, list: KeyList, group: ConstraintKind, name: string): State {
	const { kind, version } = list;
	const constraints = rig.constraintsByKind[group];
	// A physics timeline with no name is for every constraint that asks for it, and the first stands for all.
	const { node } =
		constraints.get(name) ?? constraints.all.find((it) => it.node.member(`${kind.name}Global`)?.boolean) ?? {};
	const type = CONSTRAINT.variants.get(group);
	const values = kind.channels.map(({ field = "" }) =>
		node && type ? numberIn(node, field === "value" ? kind.name : field, type, version) : 1,
	);
	return { values, held: readHeld(node, heldFields(list)) };
}
