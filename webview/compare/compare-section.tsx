import type { JSX } from "preact";
import { rounded } from "../../core/base/numbers";
import type { CompareSource } from "../../core/protocol/review-calls";
import { listDifferences } from "../../runtime/diff/list-differences";
import type { PoseDiff } from "../../runtime/diff/rig-diff";
import { counted } from "../controls/counted";
import { IconButton } from "../controls/icon-button";
import { callHost } from "../host";
import { showAnimation } from "../state/playback";
import { comparedRig } from "./compared-rig";
import { comparing, comparisonFailure, type Differences, differences } from "./differences";
import { showGhost } from "./ghost";
import { goToDifference } from "./go-to-difference";
import "./compare.css";

const MOST_LISTED = 50;

export function CompareSection(): JSX.Element {
	const other = comparedRig.value;
	const found = differences.value;
	return (
		<>
			<div class="bar">
				<h2 class="spacer ellipsis">{other ? `Compared with ${other.label}` : "Compare with"}</h2>
				{comparing.value !== null && <progress class="comparing" aria-label="Comparing" value={comparing.value} />}
				<button type="button" class="text-button" aria-label="Compare with HEAD" onClick={() => compareWith("head")}>
					HEAD
				</button>
				<button type="button" class="text-button" aria-label="Compare with a file" onClick={() => compareWith("file")}>
					A File…
				</button>
				{other && (
					<>
						<IconButton
							icon="layers"
							label="Ghost of the old pose"
							pressed={showGhost.value}
							onClick={() => {
								showGhost.value = !showGhost.value;
							}}
						/>
						<IconButton icon="close" label="Stop comparing" onClick={() => compareWith(null)} />
					</>
				)}
			</div>
			<div class="scrolling differences">
				{!other && <p class="empty">See what moves differently from the last commit, or from another file.</p>}
				{comparisonFailure.value && <p class="empty">{comparisonFailure.value}</p>}
				{found && <DifferenceList found={found} />}
			</div>
		</>
	);
}

/** How many of the setup pose and the animations differ. */
export function differenceCount(): number {
	return differences.value ? entriesOf(differences.value).length : 0;
}

function compareWith(source: CompareSource | null): void {
	void callHost("compareWith", source);
}

/** The name of the setup pose is null. */
type Entry = PoseDiff & { readonly name: string | null };

function entriesOf({ setup, animations }: Differences): Entry[] {
	return [{ ...setup, name: null }, ...animations].filter(({ status }) => status !== "same");
}

function DifferenceList({ found }: { readonly found: Differences }): JSX.Element {
	const entries = entriesOf(found);
	const same = found.animations.filter(({ status }) => status === "same").length;
	const summary = entries.length === 0 ? "The poses are the same." : `The same: ${counted(same, "animation")}.`;
	return (
		<>
			{entries.map((entry) => (
				<EntryRows key={entry.name} found={found} entry={entry} />
			))}
			{[...(entries.length === 0 || same > 0 ? [summary] : []), ...found.notes].map((note) => (
				<p key={note} class="empty">
					{note}
				</p>
			))}
		</>
	);
}

function EntryRows({ found, entry }: { readonly found: Differences; readonly entry: Entry }): JSX.Element {
	const listed = listDifferences(entry);
	return (
		<>
			<button
				type="button"
				class="row plain-button"
				disabled={entry.status === "removed"}
				onClick={() => showAnimation(entry.name)}
			>
				<strong class="ellipsis">{entry.name ?? "Setup pose"}</strong>
				<span class={`difference-status ${entry.status}`}>{entry.status}</span>
			</button>
			{listed.slice(0, MOST_LISTED).map((difference) => (
				<button
					key={difference}
					type="button"
					class="row plain-button difference"
					onClick={() => goToDifference(found, entry.name, difference)}
				>
					{difference.time !== undefined && <span class="figure muted">{`${rounded(difference.time)} s`}</span>}
					<span>{difference.message}</span>
				</button>
			))}
			{listed.length > MOST_LISTED && <p class="empty">{`And ${listed.length - MOST_LISTED} more.`}</p>}
		</>
	);
}
