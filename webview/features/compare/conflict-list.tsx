import type { JSX } from "preact";
import { pointerSegments } from "../../../core/base/pointer";
import { counted } from "../../../core/base/wording";
import { SIDES } from "../../../core/protocol/merge";
import type { ShownConflict, ShownMerge } from "../../../core/protocol/review-calls";
import type { RigSession, SessionProps } from "../../state/rig-session";

interface MergeProps extends SessionProps {
	readonly merge: ShownMerge;
}

const MOST_LISTED = 200;

export function ConflictList({ session, merge }: MergeProps): JSX.Element {
	const { conflicts } = merge;
	// In a long list, a conflict that is settled makes room for the next.
	const listed = conflicts.length > MOST_LISTED ? openConflicts(merge).slice(0, MOST_LISTED) : conflicts;
	return (
		<>
			{listed.map((conflict) => (
				<ConflictRow key={conflict.place} session={session} merge={merge} conflict={conflict} />
			))}
			{listed.length < conflicts.length && <p class="empty">{`And ${conflicts.length - listed.length} more.`}</p>}
			<p class="empty">The picture has the upper side of each open conflict, and the ghost has the other.</p>
		</>
	);
}

export function SettleAllButtons({ session, merge }: MergeProps): JSX.Element {
	return (
		<>
			{SIDES.map((side) => (
				<button
					key={side}
					type="button"
					class="text-button"
					disabled={openConflicts(merge).length === 0}
					onClick={() => void session.call("settleConflict", { place: null, side })}
				>
					{`${merge.names[side]} for the Rest`}
				</button>
			))}
		</>
	);
}

export function headingOf(merge: ShownMerge): string {
	const { length } = openConflicts(merge);
	return length > 0 ? `${counted(length, "conflict")} to settle` : "All conflicts are settled";
}

export function openConflicts({ conflicts }: ShownMerge): ShownConflict[] {
	return conflicts.filter(({ side }) => side === null);
}

function ConflictRow({ session, merge, conflict }: MergeProps & { readonly conflict: ShownConflict }): JSX.Element {
	const { place, message, values } = conflict;
	return (
		<fieldset class="conflict" aria-label={`Conflict at ${place}`}>
			<button type="button" class="row plain-button" onClick={() => goToConflict(session, conflict)}>
				<span>
					<strong>{place}</strong> <span class="muted">{message}</span>
				</span>
			</button>
			{SIDES.map((side) => (
				<div key={side} class="conflict-side">
					<button
						type="button"
						class="text-button"
						aria-pressed={conflict.side === side}
						onClick={() => void session.call("settleConflict", { place, side })}
					>
						{merge.names[side]}
					</button>
					<code class="ellipsis">{values[side] ?? "(nothing)"}</code>
				</div>
			))}
		</fieldset>
	);
}

/** The cursor takes the picture to the animation, the time and the skin. A key that is gone leaves only its time to go by. */
function goToConflict(session: RigSession, { place, pointer, values, side }: ShownConflict): void {
	const [section, animation = null, ...inside] = pointerSegments(place);
	const time = section === "animations" ? /^@([\d.]+)/.exec(inside.at(-1) ?? "")?.[1] : undefined;
	const isGone = values[side ?? "ours"] === null;
	if (isGone && time !== undefined) session.showFrame(animation, Number(time), null);
	const nearest = isGone && time === undefined ? pointer.slice(0, pointer.lastIndexOf("/")) : pointer;
	void session.call("reveal", { target: { pointer: nearest }, follow: !isGone || time === undefined });
}
