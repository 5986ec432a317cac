import { escapeSegment, pointerSegments } from "../../../core/base/pointer";
import type { TimelineRow } from "../../../core/protocol/scene";
import type { RevealTarget } from "../../../core/protocol/subject";
import type { Difference } from "../../../runtime/diff/list-differences";
import type { Edit } from "../../../runtime/diff/rig-diff";
import type { RigSession } from "../../state/rig-session";
import type { Differences } from "./comparison";

/** Shows a difference at its time and in its skin, and puts the cursor on its cause. Null is the setup pose. */
export function goToDifference(
	session: RigSession,
	found: Differences,
	animation: string | null,
	difference: Difference,
): void {
	const { skin = "default", kind, time = 0, cause = difference } = difference;
	session.showFrame(animation, time, skin === "default" || kind === "removed" ? null : [skin]);
	const target = (animation === null ? undefined : keyTarget(found, animation, difference)) ?? setupTarget(cause);
	// The largest move may lie between keys, so the playhead does not follow the cursor.
	if (target) void session.call("reveal", { target, follow: false });
}

/** Of the changed keys that could be behind a difference, the nearest in time. */
function keyTarget({ animations, scene }: Differences, name: string, difference: Difference): RevealTarget | undefined {
	const { kind, time = 0 } = difference;
	const edits = suspects(animations.find((it) => it.name === name)?.edits ?? [], difference);
	const rows = scene?.animations.find((it) => it.name === name)?.timelines ?? [];
	const keys = rows.flatMap((row) => {
		const changed = edits.flatMap((edit) => (isRowOf(edit, row) ? (edit.keyTimes ?? []) : []));
		const wanted = kind === "events" && row.kind === "events" ? time : nearest(changed, (it) => it - time);
		return wanted === undefined ? [] : { row, wanted };
	});
	const best = nearest(keys, ({ wanted }) => wanted - time);
	// The key itself may be one that was removed.
	const key = best && nearest([...best.row.keyTimes.entries()], ([, keyTime]) => keyTime - best.wanted);
	if (best && key) return { pointer: `${best.row.pointer}/${key[0]}` };
	const isInAnimation = edits.length > 0 || ["events", "duration", "broken"].includes(kind);
	return isInAnimation ? { pointer: `/animations/${escapeSegment(name)}` } : undefined;
}

/** The timelines that move nothing, by the kind of change that they make. */
const TIMELINES_BEHIND: Partial<Record<Difference["kind"], RegExp>> = {
	attachment: /^attachment$/,
	sequence: /^sequence$/,
	color: /^(?:rgb|alpha)/,
	drawOrder: /^drawOrder/,
	duration: /./,
	keys: /./,
};

function suspects(edits: readonly Edit[], { kind, cause, part, name = "", ...difference }: Difference): Edit[] {
	if (kind === "edit" && part) return [{ ...difference, part, name }];
	if (cause) return cause.timeline ? [cause] : [];
	const slot = kind === "drawOrder" ? undefined : difference.slot;
	return edits.filter((edit) => TIMELINES_BEHIND[kind]?.test(edit.timeline ?? "") && (!slot || edit.slot === slot));
}

/** What a 3.8 file calls the timelines that are posed under these names. */
const OLD_KINDS: Readonly<Record<string, string>> = { rgba: "color", rgba2: "twoColor", drawOrder: "draworder" };

function isRowOf({ part, name, constraint, skin, slot, timeline = "" }: Edit, { pointer, kind }: TimelineRow): boolean {
	// A constraint with several timelines has its kind before theirs: "path mix".
	const [own = "", group = constraint] = timeline.split(" ").reverse();
	const [, , rowGroup, ...owners] = pointerSegments(pointer);
	if ((kind !== own && kind !== OLD_KINDS[own]) || (group && group !== rowGroup)) return false;
	if (part === "skeleton" && !group) return true;
	return (part === "attachment" ? [skin, slot, name] : [name]).every((owner, index) => owners[index] === owner);
}

function nearest<Item>(items: readonly Item[], distanceOf: (item: Item) => number): Item | undefined {
	return items.toSorted((one, other) => Math.abs(distanceOf(one)) - Math.abs(distanceOf(other)))[0];
}

function setupTarget(cause: Omit<Difference, "kind"> & Partial<Pick<Difference, "kind">>): RevealTarget | undefined {
	const { kind, part, name = "", constraint, slot, skin = "default", attachment } = cause;
	if (kind === "bone" || part === "bone") return { bone: name };
	if (constraint) return { constraint: { kind: constraint, name } };
	if (part === "skin") return { skin: name };
	if (part === "event") return { pointer: `/events/${escapeSegment(name)}` };
	if (part === "skeleton") return { pointer: kind === "drawOrder" ? "/slots" : "/skeleton" };
	if (slot === undefined) return undefined;
	const isAttachments = part ? kind !== "removed" : kind === "move" || kind === "mesh" || kind === "clipping";
	return isAttachments && attachment !== undefined ? { attachment: { skin, slot, key: attachment } } : { slot };
}
