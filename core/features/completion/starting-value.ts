import { rounded } from "../../base/numbers";
import { numberIn } from "../../format/fields";
import { placeOf } from "../../format/place-of";
import { PHYSICS_CONSTRAINT } from "../../format/table/constraints";
import type { Field, ObjectType } from "../../format/types";
import type { Rig } from "../../rig/rig";
import { ancestry } from "../../rig/timelines";
import type { Cursor } from "./cursor";

/**
 * What a field that is written at the cursor starts as. That is its default, unless the default would undo a value
 * that the field takes from elsewhere, or would be a mistake in itself.
 */
export function startingValue(rig: Rig, cursor: Cursor, owner: ObjectType, field: Field): Field["default"] {
	const { container } = cursor;
	const isInOwner = placeOf(container, rig.version)?.type === owner;
	if (field.defaultsTo !== undefined) {
		// The fields that follow another are all mixes, which are 1 in a new object.
		return isInOwner ? numberIn(container, field.name, owner, rig.version) || 0 : 1;
	}
	const [, , group, constraint] = ancestry(container);
	if (group?.name === "physics" && field.name === "value") {
		const setup = rig.constraintsByKind.physics.get(constraint?.name)?.node;
		const setting = owner.noun.replace(/ key$/, "");
		return setup?.member(setting)?.number ?? PHYSICS_CONSTRAINT.fields[rig.version].get(setting)?.default;
	}
	const event = owner.noun === "event key" ? rig.events.get(container.member("name")?.string) : undefined;
	const ofEvent = event?.node.member(field.name);
	if (ofEvent) return ofEvent.number ?? ofEvent.string;
	if (field.name === "spine") return rig.version;
	if (field.name === "delay") return inheritedDelay(cursor) || rounded(1 / rig.header.fps);
	if (field.type.kind === "color" && field.name !== "dark" && field.type.digits === 6) return "ffffff";
	return field.default ?? NEUTRAL.get(field.name);
}

/** The delay that a sequence key at the cursor takes from the keys before it. */
export function inheritedDelay({ container, span }: Cursor): number | undefined {
	const keys = container.kind === "array" ? container : container.parent;
	const earlier = keys?.items().findLast((key) => key.end <= span.start && key.member("delay"));
	return earlier?.member("delay")?.number;
}

const NEUTRAL = new Map<string, number | string>([
	["count", 1],
	["dark", "000000"],
	["volume", 1],
]);
