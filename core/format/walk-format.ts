import type { JsonNode } from "../json/json-node";
import { keepShapeOf } from "../json/keep-shape-of";
import { type FormatVersion, NEWEST_VERSION, TRAITS } from "../protocol/version";
import { type Blank, type Outcomes, outcomesIn } from "./engine-needs";
import { fieldMeantBy, foreignField } from "./fields";
import { ANIMATION } from "./table/animation";
import { NUMBER, NUMBERS } from "./table/building-blocks";
import type { ChoiceType, ColorType, Field, NameType, NumberType, ObjectType, UnionType, ValueType } from "./types";
import { existsIn } from "./versions";

/** A value, with what the format expects of it. */
export interface Typed<Type extends ValueType = ValueType> {
	readonly node: JsonNode;
	readonly type: Type;
	/** The nearest field around it. */
	readonly field: Field | undefined;
}

export interface NameUse {
	readonly node: JsonNode;
	readonly type: NameType;
	readonly name: string;
	/** Whether the name is the node's value, or the node is a member with that name. */
	readonly part: "value" | "name";
}

/** A field that has no value, in a way that some engines fail on. */
interface BlankForEngine {
	readonly field: Field;
	readonly outcomes: Outcomes;
}

/** What a walk meets that the table alone cannot judge. */
export interface FormatEvents {
	/** `type` is the object that has the member. */
	unknownMember: Typed<ObjectType>;
	/** A member that only other versions have. `field` is theirs. */
	foreignMember: Typed<ObjectType> & { readonly field: Field };
	/** `node` is the object that lacks `field`. */
	missingMember: Typed<ObjectType> & { readonly field: Field };
	wrongKind: Typed;
	/** An object whose `type` is absent, unknown or at odds with its content. */
	wrongVariant: Typed<UnionType>;
	unknownChoice: Typed<ChoiceType>;
	/** A number that is outside its field's range, or not whole where it must be. */
	outOfRange: Typed<NumberType>;
	/** A number, or an array of them, that may reach 1e9. */
	largeNumber: Typed;
	color: Typed<ColorType>;
	/** A curve in the form that only other versions have. */
	foreignCurve: Typed;
	name: NameUse;
	/** `node` is the object that lacks `field`. */
	absentForEngine: Typed<ObjectType> & BlankForEngine;
	nullForEngine: Typed & BlankForEngine;
	emptyForEngine: Typed & BlankForEngine;
}

export type FormatVisitor = { readonly [Event in keyof FormatEvents]?: (met: FormatEvents[Event]) => void };

/** Holds `node` and all inside it against the table, but for the containers to `skip`. */
export function walkFormat(
	node: JsonNode,
	type: ValueType,
	version: FormatVersion,
	visitor: FormatVisitor,
	skip?: Skip,
): void {
	new Walk(version, visitor, skip).value(node, type, undefined);
}

export function isAnimation(_: JsonNode, type: ValueType): boolean {
	return type === ANIMATION;
}

/** Skips containers that are walked by themselves. */
export function isOneOf(parts: readonly { readonly node: JsonNode }[]): Skip {
	const starts = new Set(parts.map(({ node }) => node.start));
	return ({ start }) => starts.has(start);
}

export type Skip = (node: JsonNode, type: ValueType) => boolean;

class Walk {
	private readonly foreignCurveKind: "number" | "array";

	constructor(
		private readonly version: FormatVersion,
		private readonly visitor: FormatVisitor,
		private readonly skip: Skip | undefined,
	) {
		this.foreignCurveKind = TRAITS.absoluteCurves[version] ? "number" : "array";
	}

	value(node: JsonNode, type: ValueType, field: Field | undefined): void {
		const { visitor } = this;
		const { kind } = node;
		switch (type.kind) {
			case "number":
				if (kind !== "number") break;
				if (node.mayHoldLargeNumber) visitor.largeNumber?.({ node, type, field });
				if (type.whole && !isWholeInRange(node.number ?? 0, type)) visitor.outOfRange?.({ node, type, field });
				return;
			case "object":
				if (this.skip?.(node, type)) return;
				if (kind !== "object") break;
				this.object(node, type);
				return;
			case "curve":
				// What else a curve may be depends on its key's place in the timeline, so the curve rules say.
				if (kind === "null") break;
				if (kind === this.foreignCurveKind) visitor.foreignCurve?.({ node, type, field });
				if (node.mayHoldLargeNumber) visitor.largeNumber?.({ node, type, field });
				return;
			case "list":
				if (this.skip?.(node, type)) return;
				if (kind !== "array") break;
				for (const item of this.itemsToSee(node, type.item)) this.value(item, type.item, field);
				return;
			case "map":
				if (kind !== "object") break;
				for (const member of node.members()) {
					visitor.name?.({ node: member, type: type.name, name: member.name, part: "name" });
					this.value(member, type.value, field);
				}
				return;
			case "numbers":
				if (kind !== "array") break;
				this.numbers(node, field);
				return;
			case "union":
				if (this.skip?.(node, type)) return;
				if (kind !== "object") break;
				this.variant(node, type, field);
				return;
			case "boolean":
				if (kind !== "boolean") break;
				return;
			default:
				if (kind !== "string") break;
				this.text(node, type, field);
				return;
		}
		const leftOut = kind === "null" && field?.nullable && field.type === type;
		if (leftOut) this.blank("null", node, type, field);
		else if (kind !== "invalid") visitor.wrongKind?.({ node, type, field });
	}

	/** Most keys need no field, and have only members whose kind says all. */
	private itemsToSee(list: JsonNode, item: ValueType): readonly JsonNode[] {
		const mayBePlain = item.kind === "object" && item.requiredFields.length + item.fieldsForEngines.length === 0;
		return mayBePlain ? list.itemsOtherThan(item.plainMembers[this.version]) : list.items();
	}

	private blank(how: Exclude<Blank, "absent">, node: JsonNode, type: ValueType, field: Field): void {
		const outcomes = outcomesIn(field.engines?.[how], this.version);
		if (outcomes) this.visitor[`${how}ForEngine`]?.({ node, type, field, outcomes });
	}

	private object(node: JsonNode, type: ObjectType): void {
		const { version, visitor } = this;
		const fields = type.fields[version];
		for (const member of node.membersOtherThan(type.plainMembers[version])) {
			const field = fields.get(member.name) ?? this.strayMember(member, type);
			// A union's tag has been judged already.
			if (field && field.name !== "type") this.value(member, field.type, field);
		}
		for (const field of type.requiredFields) {
			if (!node.has(field.name) && existsIn(field, version)) visitor.missingMember?.({ node, type, field });
		}
		for (const field of type.fieldsForEngines) {
			const outcomes = node.has(field.name) ? undefined : outcomesIn(field.engines?.absent, version);
			if (outcomes) visitor.absentForEngine?.({ node, type, field, outcomes });
		}
	}

	/** Gives the field to check the member as, if it has only been renamed. */
	private strayMember(node: JsonNode, type: ObjectType): Field | undefined {
		const field = foreignField(type, node.name, this.version);
		if (field) this.visitor.foreignMember?.({ node, type, field });
		else this.visitor.unknownMember?.({ node, type, field });
		return fieldMeantBy(type, node.name, this.version);
	}

	private variant(node: JsonNode, type: UnionType, field: Field | undefined): void {
		const name = type.variantOf(node);
		const variant = type.variants.get(name ?? "");
		if (!variant || (name !== type.implied && !node.has("type"))) this.visitor.wrongVariant?.({ node, type, field });
		if (variant) this.object(node, variant);
	}

	private numbers(node: JsonNode, field: Field | undefined): void {
		if (node.mayHoldLargeNumber) this.visitor.largeNumber?.({ node, type: NUMBERS, field });
		if (node.isNumberArray) return;
		// One is enough to name: when a script wrote the array, they are all alike.
		const stray = node.items().find((item) => item.kind !== "number");
		if (stray) this.value(stray, NUMBER, field);
	}

	private text(node: JsonNode, type: ValueType, field: Field | undefined): void {
		const { visitor } = this;
		if (field?.engines?.empty && node.string === "") this.blank("empty", node, type, field);
		if (type.kind === "name") visitor.name?.({ node, type, name: node.string ?? "", part: "value" });
		else if (type.kind === "color") visitor.color?.({ node, type, field });
		else if (type.kind === "choice" && !type.values.includes(node.string ?? "")) {
			visitor.unknownChoice?.({ node, type, field });
		}
	}
}

keepShapeOf(new Walk(NEWEST_VERSION, {}, undefined));

function isWholeInRange(value: number, { min }: NumberType): boolean {
	return Number.isInteger(value) && (min === undefined || value >= min);
}
