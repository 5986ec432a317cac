import { rounded } from "../../core/base/numbers";
import { idOf, type Part, type PartName, type Setting, type Settings } from "../parts";
import type { Pair } from "./diff-side";
import { pairVertices } from "./match-vertices";
import type { Change, ChangeKind, Edit } from "./rig-diff";
import { isSameSetting, ROUNDING } from "./same-setting";

/** How two rigs differ in what they declare, whether or not a pose shows it. */
export interface PartsDiff {
	readonly changes: readonly Change[];
	/** The bones and attachments that are placed otherwise. The poses say whether that is more than the tolerance. */
	readonly edits: readonly Edit[];
	/** The ids of the parts that only one of the rigs has. */
	readonly unshared: ReadonlySet<string>;
}

export interface PartsOptions {
	readonly tolerance: number;
	readonly sameVersion: boolean;
}

export function diffParts(parts: Pair<readonly Part[]>, options: PartsOptions): PartsDiff {
	const [before, after] = [byId(parts[0]), byId(parts[1])];
	const changes = [...onlyIn(after, before, "added"), ...onlyIn(before, after, "removed")];
	const edits: Edit[] = [];
	for (const [id, part] of after) {
		const old = before.get(id);
		if (!old) continue;
		for (const change of settingChanges(old, part, options)) changes.push(change);
		const moves = differing(old.placement ?? {}, part.placement ?? {}, () => ROUNDING).map(({ words }) => words);
		if (moves.length > 0) edits.push({ ...nameOf(part), message: `${labelOf(part)} ${moves.join("; ")}` });
	}
	const unshared = new Set([...before.keys(), ...after.keys()].filter((id) => before.has(id) !== after.has(id)));
	return { changes, edits, unshared };
}

/** For people: `attachment "flag" of slot "cloth"`. */
export function labelOf({ part, name, constraint, slot }: PartName): string {
	if (part === "skeleton") return "the skeleton";
	if (constraint) return `${constraint === "ik" ? "IK" : constraint} constraint "${name}"`;
	return `${part} "${name}"${part === "attachment" ? ` of slot "${slot}"` : ""}`;
}

/** An upgrade rewrites the numbers and modes of these constraints to keep the poses, so the poses must judge them. */
export function isRewrittenByUpgrades({ constraint }: PartName): boolean {
	return constraint === "transform" || constraint === "path";
}

function byId(parts: readonly Part[]): ReadonlyMap<string, Part> {
	return new Map(parts.map((part) => [idOf(part), part]));
}

function nameOf({ settings: _, placement: __, vertices: ___, ...name }: Part): PartName {
	return name;
}

function onlyIn(rig: ReadonlyMap<string, Part>, other: ReadonlyMap<string, Part>, kind: ChangeKind): Change[] {
	const has = (part: "skin" | "slot", name = ""): boolean =>
		(part === "skin" && name === "default") || other.has(idOf({ part, name }));
	return [...rig].flatMap(([id, part]) => {
		if (other.has(id) || (part.part === "skin" && has("skin", part.name))) return [];
		// What came or went with its skin or its slot goes without saying.
		if (part.part === "attachment" && !(has("skin", part.skin) && has("slot", part.slot))) return [];
		return { kind, ...nameOf(part), message: `${labelOf(part)} was ${kind}` };
	});
}

function* settingChanges(before: Part, after: Part, { tolerance, sameVersion }: PartsOptions): Generator<Change> {
	const change = (kind: ChangeKind, words: string): Change => ({
		kind,
		...nameOf(after),
		message: `${labelOf(after)} ${words}`,
	});
	const slackOf = (field: string): number => {
		if (after.part === "event") return 0;
		return DISTANCES.has(`${after.constraint ?? after.part} ${field}`) ? Math.max(tolerance, ROUNDING) : ROUNDING;
	};
	for (const { field, words } of differing(before.settings, after.settings, slackOf)) {
		if (!sameVersion && isRewrittenByUpgrades(after) && !KEPT_BY_UPGRADES.has(field)) continue;
		yield { ...change(KINDS.get(`${after.part} ${field}`) ?? "setting", words), field };
	}
	const bone = reweightedBone(before.vertices, after.vertices);
	if (bone !== undefined) yield change("weights", `has other weights for bone "${bone}"`);
}

const KEPT_BY_UPGRADES = new Set(["bones", "target", "skin"]);

/** The settings that are in world units, and so fall under the tolerance. */
const DISTANCES = new Set(["bone length", "ik softness", "transform x", "transform y", "attachment lengths"]);

/** The settings that a pose may show too, and the kind of change that it then makes. */
const KINDS = new Map<string, ChangeKind>([
	["skeleton slots", "drawOrder"],
	["slot attachment", "attachment"],
	["slot color", "color"],
	["slot dark", "color"],
	["slot blend", "blend"],
	["attachment sequence", "sequence"],
]);

function differing(
	before: Settings,
	after: Settings,
	slackOf: (field: string) => number,
): { field: string; words: string }[] {
	return Object.keys({ ...after, ...before }).flatMap((field) => {
		const [old, now] = [before[field], after[field]];
		// Slots that came or went are changes of their own, so only the order of the rest counts.
		if (field === "slots") return isSameSetting(old, now, 0) ? [] : { field, words: "has its slots in another order" };
		if (Array.isArray(old) && Array.isArray(now)) {
			return old.join("\0") === now.join("\0") ? [] : { field, words: listChange(field, old, now) };
		}
		if (isSameSetting(old, now, slackOf(field))) return [];
		const isNumbers = old instanceof Float32Array || now instanceof Float32Array;
		return { field, words: isNumbers ? `has other ${field}` : `has ${field} ${shown(now)}, was ${shown(old)}` };
	});
}

function listChange(field: string, before: readonly string[], after: readonly string[]): string {
	const [old, now] = [new Set(before), new Set(after)];
	const [added, removed] = [after.find((name) => !old.has(name)), before.find((name) => !now.has(name))];
	if (added !== undefined) return `now has "${added}" among its ${field}`;
	return removed === undefined ? `has its ${field} in another order` : `no longer has "${removed}" among its ${field}`;
}

function shown(value: Setting | undefined): string {
	if (typeof value === "string") return `"${value}"`;
	return `${typeof value === "number" ? rounded(value) : (value ?? "none")}`;
}

/** Without weights an attachment follows its slot's bone, and a change of that is the slot's. */
function reweightedBone(before: Part["vertices"], after: Part["vertices"]): string | undefined {
	if (!before || !after || !(before.weighted || after.weighted)) return undefined;
	const pairs = pairVertices([before.count, after.count], [before.uvs, after.uvs]);
	return [...after.weights.keys(), ...before.weights.keys()].find((bone) => {
		const [olds, news] = [before.weights.get(bone), after.weights.get(bone)];
		return pairs.some(([old, now]) => !isSameSetting(olds?.[old] ?? 0, news?.[now] ?? 0, ROUNDING));
	});
}
