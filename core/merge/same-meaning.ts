import { parseColor } from "../base/color";
import { numberIn } from "../format/fields";
import type { ObjectType } from "../format/types";
import { type JsonValue, plainValue } from "../json/plain-value";
import type { Source } from "../protocol/merge";
import { geometryUnit } from "./geometry-unit";
import { deformedAt } from "./merged-setup";
import { offsetsUnit } from "./offsets-unit";
import type { Pass } from "./pass";
import { childrenById } from "./places";
import { runUnit } from "./run-unit";
import { isSpeltAlike } from "./spelt-alike";
import { eachOf, isDivisible, isGroup, memberSpot, restrictedTo, type Spot, spotInside } from "./spot";
import { fittingSide, type Unit } from "./unit";

/** Whether two of the rigs say the same at a spot, in whatever spelling and numbering. Members can be left out of it. */
export function meansTheSame(
	pass: Pass,
	whole: Spot,
	one: Source,
	other: Source,
	except: readonly string[] = [],
): boolean {
	if (isSpeltAlike(whole.nodes[one], whole.nodes[other]) || isBookkeeping(whole)) return true;
	const spot = restrictedTo(whole, one, other);
	if (!isDivisible(spot)) return isSameValue(pass, spot, meaningOf(spot, one), meaningOf(spot, other), [one, other]);
	if (!isGroup(spot) && !(spot.nodes[one] && spot.nodes[other])) return false;
	const units = unitsOf(pass, spot);
	const children = eachOf(spot.nodes, (node) => childrenById(node, spot.path[0]));
	const ids = new Set([...children[one].keys(), ...children[other].keys()]);
	for (const name of [...except, ...units.flatMap(({ names }) => names)]) ids.delete(name);
	const isSameChild = (id: string): boolean => {
		const nodes = eachOf(children, (byId) => byId.get(id));
		return meansTheSame(pass, spotInside(spot, id, nodes, pass.version), one, other);
	};
	return [...ids].every(isSameChild) && units.every((unit) => unit.isSame(one, other));
}

export function unitsOf(pass: Pass, spot: Spot): Unit[] {
	const { type, path } = spot;
	if (type?.kind !== "object") return [];
	const fields = type.fields[pass.version];
	if (fields.has("vertices")) {
		const address = path[0] === "animations" && deformedAt(path);
		return [address ? runUnit(pass, spot, address) : geometryUnit(pass, spot)];
	}
	// The offsets in a folder count only the folder's own slots.
	if (fields.has("offsets")) return path[2] === "drawOrderFolder" ? [] : [offsetsUnit(pass, spot)];
	return [...fields.values()].flatMap(({ name, defaultsTo }) =>
		defaultsTo ? pairUnit(pass, spot, type, [defaultsTo, name]) : [],
	);
}

/** A number, and another that has its value when left out. */
function pairUnit(pass: Pass, spot: Spot, type: ObjectType, names: readonly [string, string]): Unit {
	const isSame = (one: Source, other: Source): boolean =>
		names.every((name) => {
			const values = eachOf(spot.nodes, (node) => (node ? numberIn(node, name, type, pass.version) : Number.NaN));
			return pass.isSameNumber(values[one], values[other], [one, other]);
		});
	const merge: Unit["merge"] = () => {
		const values = memberSpot(spot, names[0], pass.version);
		const side = pass.choose({ ...values, nodes: spot.nodes }, isSame, () => fittingSide(pass, spot, names), "mix");
		return pass.writer.members(side, spot, names);
	};
	return { names, isSame, merge };
}

/** What every export writes anew, and the constraints' `order`, which is merged as a whole. */
function isBookkeeping({ path, field }: Spot): boolean {
	return field?.name === "order" || (path[0] === "skeleton" && WRITTEN_BY_EXPORT.has(field?.name ?? ""));
}

const WRITTEN_BY_EXPORT = new Set(["hash", "spine", "stringTable", "unusedStrings", "x", "y", "width", "height"]);

/** The value that a runtime ends up with. */
function meaningOf({ nodes, type, field, path }: Spot, source: Source): JsonValue | undefined {
	const node = nodes[source];
	const isBlank =
		(node?.kind === "null" && field?.nullable) || (node?.string === "" && type?.kind === "name" && type.empty);
	const value = node && !isBlank ? plainValue(node) : field?.default;
	if (value === undefined && path[0] === "skins" && path.length === ATTACHMENT_FIELD_DEPTH) {
		const key = path.at(-2);
		if (field?.name === "name") return key;
		const written = Object.values(nodes).find((other) => other !== undefined);
		if (field?.name === "path") return written?.parent?.member("name")?.string ?? key;
	}
	if (typeof value !== "string") return value;
	if (type?.kind === "color") return String(parseColor(value) ?? value);
	return type?.kind === "choice" && type.lenient ? value.toLowerCase() : value;
}

const ATTACHMENT_FIELD_DEPTH = 6;

function isSameValue(
	pass: Pass,
	spot: Spot,
	one: JsonValue | undefined,
	other: JsonValue | undefined,
	sources: readonly [Source, Source],
): boolean {
	const isExact = !spot.type || (spot.type.kind === "number" && spot.type.whole);
	if (typeof one === "number" && typeof other === "number" && !isExact) return pass.isSameNumber(one, other, sources);
	if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
	const [own, others] = [Object.entries(one), new Map(Object.entries(other))];
	return (
		own.length === others.size &&
		own.every(([name, value]) => isSameValue(pass, spot, value, others.get(name), sources))
	);
}
