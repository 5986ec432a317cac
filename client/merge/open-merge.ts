import { EndOfLine, EventEmitter, Range, type TextDocument, TextEdit } from "vscode";
import {
	type Conflict,
	type Merged,
	otherSide,
	type RigContent,
	type Settlement,
	type Side,
	showValue,
	type Three,
} from "../../core/protocol/merge";
import type { Requests } from "../../core/protocol/requests";
import type { ShownConflict, ShownMerge } from "../../core/protocol/review-calls";
import { apply, isAccepted, MOVED_ON } from "../refactor/run-edit";
import { withProgress } from "../refactor/with-progress";
import type { RigServer } from "../rig-server";

/** A merge whose result belongs in a document. */
export interface MergeJob {
	readonly title: string;
	readonly contents: Three<RigContent>;
	/** What messages call the three. */
	readonly labels: Three<string>;
	readonly names: ShownMerge["names"];
	/** True when the document may hold this merge already, with edits that must stay. Otherwise it is replaced. */
	readonly isBegun: boolean;
}

/** The merge as it stood when the document had `text`. */
interface Stage {
	readonly text: string;
	/** What `text` was made from. Where the document differs from this, the user has edited it. */
	readonly unedited: string;
	readonly merged: Merged;
}

/** A merge that is in a document, and whose conflicts can be settled. Each settlement is one edit, which can be undone. */
export class OpenMerge {
	private readonly changed = new EventEmitter<void>();
	readonly onDidChange = this.changed.event;
	private readonly stages: Stage[];
	/** Conflicts keep their rows as they are settled. */
	private readonly rows = new Map<string, number>();
	private lastTask: Promise<unknown> = Promise.resolve();

	private constructor(
		readonly document: TextDocument,
		readonly job: MergeJob,
		private readonly server: RigServer,
		private stage: Stage,
	) {
		this.stages = [stage];
	}

	/** Puts the merge in the document. Nothing when the user backs out; an Error, for people, when it is refused. */
	static async start(document: TextDocument, job: MergeJob, server: RigServer): Promise<OpenMerge | undefined> {
		const [text, version] = [document.getText(), document.version];
		const merged = await requestMerge(server, { ...job.contents, labels: job.labels });
		if (!merged) return undefined;
		const merge = new OpenMerge(document, job, server, { text, unedited: job.isBegun ? merged.text : text, merged });
		if (job.isBegun) return merge;
		if (!(await isAccepted({ title: job.title, sideEffects: merged.sideEffects }))) return undefined;
		await merge.write(merged.text, merged, version);
		return merge;
	}

	get shown(): ShownMerge {
		const { conflicts, settled } = this.stage.merged;
		const all = [...conflicts, ...settled].map(shownConflict);
		for (const { place } of all) this.rows.set(place, this.rows.get(place) ?? this.rows.size);
		all.sort((a, b) => (this.rows.get(a.place) ?? 0) - (this.rows.get(b.place) ?? 0));
		return { names: this.job.names, conflicts: all };
	}

	/** With null, all that are open. Settlements happen in the order asked. */
	settle(place: string | null, side: Side): Promise<void> {
		const task = (): Promise<void> => this.settleNow(place, side);
		const done = this.lastTask.then(task, task);
		this.lastTask = done;
		return done;
	}

	/** The rig with the other side at each conflict than the document has. */
	async withOtherSides(): Promise<string> {
		const settle = Object.fromEntries(
			this.shown.conflicts.map(({ place, side }) => [place, otherSide(side ?? "ours")]),
		);
		return (await this.merge({ settle, prefer: "theirs" }))?.text ?? "";
	}

	/** Call it after an undo or a redo, which may take the document to an earlier settlement or a later one. */
	followHistory(): void {
		const text = this.document.getText();
		const stage = this.stages.findLast((it) => it.text === text);
		if (stage && stage !== this.stage) this.enter(stage);
	}

	private async settleNow(place: string | null, side: Side): Promise<void> {
		const [text, version, stage] = [this.document.getText(), this.document.version, this.stage];
		const settle = Object.fromEntries(stage.merged.settled.map((it) => [it.place, it.side]));
		const settledFor = (chosen: Side): Promise<Merged | undefined> =>
			this.merge(place === null ? { settle, prefer: chosen } : { settle: { ...settle, [place]: chosen } });
		const merged = await settledFor(side);
		if (!merged) return;
		if (text === withLineBreaksOf(this.document, stage.unedited)) return this.write(merged.text, merged, version);
		// The user has edited the text, perhaps at this very conflict. So the choice is merged in, as a change from its opposite.
		const base = stage.unedited === stage.merged.text ? (await settledFor(otherSide(side)))?.text : stage.unedited;
		if (base === undefined) return;
		const contents = { base: { text: base }, ours: { text }, theirs: { text: merged.text } };
		const labels = { ...this.job.labels, ours: "This file" };
		const wanted = await requestMerge(this.server, { ...contents, labels, prefer: "theirs" });
		if (wanted) await this.write(wanted.text, merged, version);
	}

	private merge(settlement: Settlement): Promise<Merged | undefined> {
		return requestMerge(this.server, { ...this.job.contents, labels: this.job.labels, ...settlement });
	}

	private async write(text: string, merged: Merged, version: number): Promise<void> {
		const { document } = this;
		if (document.version !== version) throw new Error(MOVED_ON.refusal);
		const [before, wanted] = [document.getText(), withLineBreaksOf(document, text)];
		const refused = wanted === before ? undefined : await apply(document.uri, [editBetween(document, before, wanted)]);
		if (refused) throw new Error(refused.refusal);
		const stage = { text: wanted, unedited: merged.text, merged };
		this.stages.push({ ...this.stage, text: before }, stage);
		this.stages.splice(0, this.stages.length - MOST_STAGES);
		this.enter(stage);
	}

	private enter(stage: Stage): void {
		this.stage = stage;
		this.changed.fire();
	}
}

/** Each holds a whole text. */
const MOST_STAGES = 32;
const LONGEST_VALUE = 120;

async function requestMerge(
	server: RigServer,
	params: Requests["rigscope/merge"]["params"],
): Promise<Merged | undefined> {
	const result = await withProgress("Merging", (token) => server.request("rigscope/merge", params, token));
	if (!result || result === "cancelled") return undefined;
	if ("refusal" in result) throw new Error(result.refusal);
	return result;
}

function shownConflict({ pointer, place, message, ours, theirs, side }: Conflict & { side?: Side }): ShownConflict {
	const show = (value: unknown): string | null => (value === undefined ? null : showValue(value, LONGEST_VALUE));
	return { pointer, place, message, values: { ours: show(ours), theirs: show(theirs) }, side: side ?? null };
}

/** VS Code gives every line of a document the same break. */
function withLineBreaksOf({ eol }: TextDocument, text: string): string {
	return text.replace(/\r\n?|\n/g, eol === EndOfLine.CRLF ? "\r\n" : "\n");
}

/** Replaces the lines from the first that differs to the last, so that a cursor or a fold outside them stays. */
function editBetween(document: TextDocument, before: string, after: string): TextEdit {
	const shorter = Math.min(before.length, after.length);
	let [head, tail] = [0, 0];
	while (head < shorter && before[head] === after[head]) head++;
	while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
	const start = head === 0 ? 0 : before.lastIndexOf("\n", head - 1) + 1;
	const end = before.indexOf("\n", before.length - tail) + 1 || before.length;
	const range = new Range(document.positionAt(start), document.positionAt(end));
	return TextEdit.replace(range, after.slice(start, after.length - (before.length - end)));
}
