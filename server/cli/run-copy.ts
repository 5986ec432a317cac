import { copyAnimations } from "../../core";
import { listed, quote } from "../../core/base/wording";
import { MAPPED_KINDS, type Mapping, type PasteFields } from "../../core/protocol/copying";
import { CommandError } from "./command-error";
import { STANDARD_INPUT, subjectOf } from "./report-path";
import { printSideEffects, readRigFile, writeRigFile } from "./rig-file";

export interface CopyOptions extends Pick<PasteFields, "from" | "to" | "at" | "as" | "strict"> {
	readonly output: string;
	readonly animation?: readonly string[];
	readonly all?: boolean;
	readonly timeline?: readonly string[];
	readonly map?: readonly string[];
}

/** Writes the target with animations of the source in it, and what was left out or estimated to standard error. */
export async function runCopy(sourcePath: string, targetPath: string, options: CopyOptions): Promise<void> {
	const { output, animation: animations, all, timeline: timelines, map = [], ...rest } = options;
	if (!animations && !all) throw new CommandError("name what to copy with --animation, or use --all");
	if (sourcePath === STANDARD_INPUT && targetPath === STANDARD_INPUT) {
		throw new CommandError("only one of the two skeletons can come from standard input");
	}
	const fields = { ...rest, animations, timelines, map: map.map(parseMapping) };
	const [source, target] = [await readRigFile(sourcePath, "copy"), await readRigFile(targetPath, "copy")];
	const result = copyAnimations(source.text, target.text, fields, { source, target });
	if ("refusal" in result) {
		throw new CommandError(`${subjectOf(result.side === "source" ? sourcePath : targetPath)}: ${result.refusal}`);
	}
	await writeRigFile(output, result.text, target);
	printSideEffects(result.sideEffects);
}

/** `OLD=NEW`, with an optional `KIND:` before it. Nothing after the `=` leaves the part out. */
function parseMapping(text: string): Mapping {
	const kind = MAPPED_KINDS.find((it) => text.startsWith(`${it}:`));
	const [, from, to] = /^(.+?)=(.*)$/s.exec(kind ? text.slice(kind.length + 1) : text) ?? [];
	if (from !== undefined) return { kind, from, to: to || null };
	throw new CommandError(
		`--map ${quote(text)} must be OLD=NEW or KIND:OLD=NEW, where KIND is ${listed(MAPPED_KINDS, "or")}`,
	);
}
