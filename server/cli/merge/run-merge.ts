import { statSync } from "node:fs";
import { mergeRigs } from "../../../core";
import { quote } from "../../../core/base/wording";
import { type Merged, SIDES, type Side } from "../../../core/protocol/merge";
import { CommandError } from "../command-error";
import { jsonReport } from "../json-report";
import { readInput } from "../read-input";
import { STANDARD_INPUT, subjectOf } from "../report-path";
import { printSideEffects, type RigFile, readRigFile, writeRigFile } from "../rig-file";
import { descriptorOf, reencodedOrThrow } from "../write-output";
import { formatMergeText, type MergeReport } from "./format-merge-text";

export interface MergeFlags extends Partial<Record<Side, readonly string[]>> {
	readonly output: string;
	readonly format: "text" | "json";
	readonly prefer?: Side;
	/** The rig's path in a repository, when git runs this as its merge driver. */
	readonly git?: string;
}

/** `rigscope merge`. Gives the exit code: 1 while a conflict is open. */
export async function runMerge(paths: readonly [string, string, string], flags: MergeFlags): Promise<number> {
	const { output, git, prefer } = flags;
	const settle = settlementOf(flags);
	if (paths.filter((path) => path === STANDARD_INPUT).length > 1) {
		throw new CommandError("standard input can be read only once");
	}
	// Git's temporary files have names that tell the user nothing.
	const labelOf = (path: string, source: string): string =>
		git === undefined ? subjectOf(path) : `${git} (${source})`;
	const labels = {
		base: labelOf(paths[0], "base"),
		ours: labelOf(paths[1], "ours"),
		theirs: labelOf(paths[2], "theirs"),
	};
	const baseBytes = paths[0] === "/dev/null" ? new Uint8Array() : await readInput(paths[0]);
	const base = baseBytes.length > 0 ? await readSide(paths[0], labels.base, baseBytes) : undefined;
	const [ours, theirs] = [await readSide(paths[1], labels.ours), await readSide(paths[2], labels.theirs)];
	const merge = (rest: Side | undefined): Merged => {
		const texts = { base: base?.text ?? "", ours: ours.text, theirs: theirs.text };
		const result = mergeRigs(texts, { labels, origins: { base, ours, theirs }, settle, prefer: rest });
		if ("refusal" in result) throw new CommandError(result.refusal);
		return result;
	};

	const { text, conflicts, settled, sideEffects } = merge(prefer);
	const like = formOf({ base, ours, theirs }, text, output);
	// The output may replace an input, so their side is put by first. Git keeps it in its index.
	const theirsFile = conflicts.length > 0 && git === undefined && isPlainFile(output) ? `${output}.theirs` : null;
	if (theirsFile) await writeRigFile(theirsFile, merge("theirs").text, like);
	await writeRigFile(output, text, like);

	const report: MergeReport = { version: 1, path: git ?? output, theirsFile, conflicts, settled, sideEffects };
	const stream = descriptorOf(output) === process.stdout.fd ? process.stderr : process.stdout;
	stream.write(flags.format === "json" ? jsonReport(report) : formatMergeText(report, git !== undefined));
	if (flags.format === "text") printSideEffects(sideEffects);
	return conflicts.length > 0 ? 1 : 0;
}

function settlementOf(flags: MergeFlags): Record<string, Side> {
	const choices = SIDES.flatMap((side) => (flags[side] ?? []).map((place) => [place, side] as const));
	const malformed = choices.find(([place]) => !place.startsWith("/"));
	if (malformed)
		throw new CommandError(`--${malformed[1]} takes a conflict's pointer or place, not ${quote(malformed[0])}`);
	const twice = flags.ours?.find((place) => flags.theirs?.includes(place));
	if (twice !== undefined) throw new CommandError(`both --ours and --theirs name ${quote(twice)}`);
	return Object.fromEntries(choices);
}

async function readSide(path: string, label: string, bytes?: Uint8Array): Promise<RigFile> {
	try {
		const file = await readRigFile(path, "merge", bytes);
		// Its garbled letters would be merged as they were read.
		if (file.encoding === "not-utf-8") reencodedOrThrow(path, file.bytes, file, file.text);
		return file;
	} catch (error) {
		throw error instanceof CommandError ? new CommandError(error.message.replace(subjectOf(path), () => label)) : error;
	}
}

/** The file whose encoding the output gets. That is merged too: it is ours unless only they changed it. */
function formOf(
	{ base, ours, theirs }: Record<Side, RigFile> & { readonly base: RigFile | undefined },
	text: string,
	output: string,
): RigFile {
	const { path, isBinary } = output === theirs.path ? theirs : ours;
	const isTheirs = ours.encoding === base?.encoding && (theirs.encoding !== ours.encoding || text === theirs.text);
	const preferred = isTheirs ? [theirs, ours] : [ours, theirs];
	return { ...(preferred.find((file) => file.isBinary === isBinary) ?? ours), path };
}

function isPlainFile(output: string): boolean {
	return descriptorOf(output) === undefined && (statSync(output, { throwIfNoEntry: false })?.isFile() ?? true);
}
