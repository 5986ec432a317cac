import { pointerSegments } from "../../../core/base/pointer";
import type { Scene, SceneAnimation, TimelineRow } from "../../../core/protocol/scene";
import type { Pair } from "../../../runtime/diff/diff-side";
import type { Difference } from "../../../runtime/diff/list-differences";

/**
 * The pointer of the key that is most likely behind a difference in an animation: of the keys that could cause it and
 * are written otherwise than before, the nearest in time. `owners` are its slot, and the bones that carry that slot.
 */
export function changedKey(
	scenes: Pair<Scene | undefined>,
	name: string,
	difference: Difference,
	owners: readonly string[],
): string | undefined {
	const [before, after] = scenes.map((scene) => scene?.animations.find((animation) => animation.name === name));
	const [oldBody, body] = [bodyOf(before), bodyOf(after)];
	const { time = 0 } = difference;
	const candidates = (after?.timelines ?? []).flatMap((row) => {
		const path = pointerSegments(row.pointer).slice(2);
		const isOwn = owners.some((owner) => path.slice(1, -1).includes(owner) || path.at(-2) === owner);
		if (!couldCause(row, difference, isOwn)) return [];
		return differingKeys(keysAt(oldBody, path), keysAt(body, path), row).map((key) => ({
			pointer: `${row.pointer}/${key}`,
			isOwn,
			distance: Math.abs((row.keyTimes[key] ?? 0) - time),
		}));
	});
	candidates.sort((one, other) => Number(other.isOwn) - Number(one.isOwn) || one.distance - other.distance);
	return candidates[0]?.pointer;
}

/** The timelines that move nothing, by the kind of change that they make. */
const CAUSES: ReadonlyMap<Difference["kind"], RegExp> = new Map([
	["attachment", /^attachment$/],
	["sequence", /^sequence$/],
	["color", /^(?:rgb|alpha|color|twoColor)/],
	["drawOrder", /^draw[oO]rder/],
	["events", /^events$/],
]);

function couldCause({ kind }: TimelineRow, difference: Difference, isOwn: boolean): boolean {
	if (difference.kind === "duration") return true;
	if (difference.kind === "move" || difference.kind === "bone")
		return ![...CAUSES.values()].some((cause) => cause.test(kind));
	const needsOwner = difference.kind !== "drawOrder" && difference.kind !== "events";
	return (isOwn || !needsOwner) && CAUSES.get(difference.kind)?.test(kind) === true;
}

/** All of them when the timeline has only lost keys, or is not in the scene as it is written, as with 3.8. */
function differingKeys(before: readonly unknown[], after: readonly unknown[], { keyTimes }: TimelineRow): number[] {
	const known = new Set(before.map(written));
	const all = [...keyTimes.keys()];
	const differing = all.filter((key) => !known.has(written(after[key])));
	return differing.length === 0 && before.length !== after.length ? all : differing;
}

/** Whatever the order of its members. */
function written(key: unknown): string {
	return JSON.stringify(Object.entries(key ?? {}).sort(([one], [other]) => (one < other ? -1 : 1)));
}

function bodyOf(animation: SceneAnimation | undefined): unknown {
	return JSON.parse(animation?.json ?? "{}");
}

function keysAt(body: unknown, path: readonly string[]): readonly unknown[] {
	const keys = path.reduce((value, member) => (value instanceof Object ? Reflect.get(value, member) : undefined), body);
	return Array.isArray(keys) ? keys : [];
}
