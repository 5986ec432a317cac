import type { JSX } from "preact";
import { rounded } from "../../../core/base/numbers";
import { counted } from "../../../core/base/wording";
import type { CompareSource } from "../../../core/protocol/review-calls";
import { listDifferences } from "../../../runtime/diff/list-differences";
import type { PoseDiff } from "../../../runtime/diff/rig-diff";
import { IconButton } from "../../controls/icon-button";
import { drawGhostOutlines } from "../../stage/ghosts";
import type { RigSession, SessionProps } from "../../state/rig-session";
import type { Feature } from "../feature";
import { Comparison, type Differences } from "./comparison";
import { ConflictList, headingOf, openConflicts, SettleAllButtons } from "./conflict-list";
import { ghostOf } from "./ghost";
import { goToDifference } from "./go-to-difference";
import "./compare.css";

const MOST_LISTED = 50;

export function compareFeature(session: RigSession): Feature {
	const comparison = new Comparison(session);
	const ghost = ghostOf(comparison);
	const { differences, merge } = comparison;
	const badge = (): number => {
		if (merge.value) return openConflicts(merge.value).length;
		return differences.value ? entriesOf(differences.value).length : 0;
	};
	return {
		sections: [{ id: "compare", title: "Compare", badge, Content: () => <CompareSection comparison={comparison} /> }],
		ghost,
		overlay: (pen) => drawGhostOutlines(pen, ghost.value, { color: pen.theme.problem, opacity: 0.8 }),
		ScrubMarks: ({ position }) =>
			differences.value?.animations
				.find(({ name }) => name === session.playback.animation.value)
				?.spans?.map(([from, to]) => (
					<span
						key={from}
						class="difference-mark"
						style={{ left: position(from), width: `calc(${position(to)} - ${position(from)})` }}
					/>
				)),
	};
}

function CompareSection({ comparison }: { readonly comparison: Comparison }): JSX.Element {
	const { session, progress, showsGhost, failure } = comparison;
	const [other, found] = [comparison.other.value, comparison.differences.value];
	const merge = comparison.merge.value;
	const compareWith = (source: CompareSource | null): void => void session.call("compareWith", source);
	return (
		<>
			<div class="bar">
				<h2 class="spacer ellipsis">
					{merge ? headingOf(merge) : other ? `Compared with ${other.label}` : "Compare with"}
				</h2>
				{progress.value !== null && <progress class="comparing" aria-label="Comparing" value={progress.value} />}
				{merge ? (
					<SettleAllButtons session={session} merge={merge} />
				) : (
					<>
						<button
							type="button"
							class="text-button"
							aria-label="Compare with HEAD"
							onClick={() => compareWith("head")}
						>
							HEAD
						</button>
						<button
							type="button"
							class="text-button"
							aria-label="Compare with a file"
							onClick={() => compareWith("file")}
						>
							A File…
						</button>
					</>
				)}
				{other && (
					<>
						<IconButton
							icon="layers"
							label={merge ? "Ghost of the other side" : "Ghost of the old pose"}
							pressed={showsGhost.value}
							onClick={() => {
								showsGhost.value = !showsGhost.value;
							}}
						/>
						<IconButton icon="close" label="Stop comparing" onClick={() => compareWith(null)} />
					</>
				)}
			</div>
			<div class="scrolling differences">
				{!other && <p class="empty">See what moves differently from the last commit, or from another file.</p>}
				{merge && <ConflictList session={session} merge={merge} />}
				{failure.value && <p class="empty">{failure.value}</p>}
				{found && <DifferenceList session={session} found={found} />}
			</div>
		</>
	);
}

/** The name of the setup pose is null. */
type Entry = PoseDiff & { readonly name: string | null };

function entriesOf({ setup, animations }: Differences): Entry[] {
	return [{ ...setup, name: null }, ...animations].filter(({ status }) => status !== "same");
}

function DifferenceList({ session, found }: SessionProps & { readonly found: Differences }): JSX.Element {
	const entries = entriesOf(found);
	const same = found.animations.filter(({ status }) => status === "same").length;
	const summary = entries.length === 0 ? "The poses are the same." : `The same: ${counted(same, "animation")}.`;
	return (
		<>
			{entries.map((entry) => (
				<EntryRows key={entry.name} session={session} found={found} entry={entry} />
			))}
			{[...(entries.length === 0 || same > 0 ? [summary] : []), ...found.notes].map((note) => (
				<p key={note} class="empty">
					{note}
				</p>
			))}
		</>
	);
}

function EntryRows({
	session,
	found,
	entry,
}: SessionProps & { readonly found: Differences; readonly entry: Entry }): JSX.Element {
	const listed = listDifferences(entry);
	return (
		<>
			<button
				type="button"
				class="row plain-button"
				disabled={entry.status === "removed"}
				onClick={() => session.playback.jumpTo(entry.name)}
			>
				<strong class="ellipsis">{entry.name ?? "Setup pose"}</strong>
				<span class={`difference-status ${entry.status}`}>{entry.status}</span>
			</button>
			{listed.slice(0, MOST_LISTED).map((difference) => (
				<button
					key={difference}
					type="button"
					class="row plain-button difference"
					onClick={() => goToDifference(session, found, entry.name, difference)}
				>
					{difference.time !== undefined && <span class="figure muted">{`${rounded(difference.time)} s`}</span>}
					<span>{difference.message}</span>
				</button>
			))}
			{listed.length > MOST_LISTED && <p class="empty">{`And ${listed.length - MOST_LISTED} more.`}</p>}
		</>
	);
}
