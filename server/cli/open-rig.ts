import type { URI } from "vscode-uri";
import { RigAnalysis, sniff } from "../../core";
import type { Engine } from "../../core/protocol/engine";
import { decodeRig, type RigText, type UnreadableBinary } from "../files/decode-rig";
import { type Job, whyTooLarge } from "../files/memory-limit";
import { blockingFileSystem } from "../files/node-file-system";
import type { ArtNeeds } from "../project/art-needs";
import type { ConfigFile } from "../project/config-file";
import { FileCache } from "../project/file-cache";
import { findSurroundings, type Surroundings } from "../project/find-surroundings";
import { whyNoSkeleton } from "../project/why-no-skeleton";
import { CommandError } from "./command-error";
import { reportPath, STANDARD_INPUT, subjectOf, uriOfPath } from "./report-path";

export interface OpenedRig extends Surroundings {
	/** As reports show it. */
	readonly path: string;
	readonly uri: URI;
	readonly file: RigFile;
	readonly document: RigAnalysis;
}

/** A rig's JSON, and how its file held it. */
export interface RigFile extends RigText {
	/** As it was given: "-" is standard input. */
	readonly path: string;
	readonly bytes: Uint8Array;
}

export interface OpenOptions {
	readonly atlas?: string | undefined;
	readonly fix?: boolean;
	readonly runtime?: string | undefined;
	readonly engine?: readonly Engine[] | undefined;
}

export class NotSkeletonError extends CommandError {}

export class UnreadableBinaryError extends CommandError {
	constructor(
		readonly path: string,
		readonly reason: UnreadableBinary,
	) {
		super(`${subjectOf(path)}: ${reason.refusal}`);
	}
}

/** Opens a rig with its art and config, or throws the reason why it cannot. */
export async function openRig(
	path: string,
	bytes: Uint8Array,
	options: OpenOptions,
	cache: FileCache,
): Promise<OpenedRig> {
	const uri = uriOfPath(path);
	const file = decodeSkeleton(path, bytes, options.fix ? "fix" : "check");
	const document = new RigAnalysis(file.text, file);
	const surroundings = await openSurroundings(path, document, options, cache);
	return { ...surroundings, path: reportPath(uri), uri, file, document };
}

export function decodeSkeleton(path: string, bytes: Uint8Array, job: Job): RigFile {
	requireRoom(path, whyTooLarge(job, bytes.length));
	const file = decodeRig(bytes, path);
	if ("refusal" in file) throw new UnreadableBinaryError(path, file);
	// A binary's JSON is several times its size.
	requireRoom(path, whyTooLarge(job, file.text.length));
	const reason = whyNoSkeleton(file.text, path);
	if (reason) throw new NotSkeletonError(`${subjectOf(path)} ${reason}`);
	return { ...file, path, bytes };
}

export function requireRoom(path: string, whyNot: string | undefined): void {
	if (whyNot) throw new CommandError(`${subjectOf(path)} ${whyNot}`);
}

/** For the commands that need a rig's content, and have no report to name its encoding in. */
export function refuseWide(file: RigFile): RigFile {
	if (file.encoding === "wide") throw new CommandError(`${subjectOf(file.path)} ${sniff.ENCODING_FAULTS.wide}`);
	return file;
}

export async function openSurroundings(
	path: string,
	needs: ArtNeeds,
	options: OpenOptions,
	cache: FileCache = new FileCache(blockingFileSystem),
): Promise<Surroundings> {
	const atlas = options.atlas === undefined ? undefined : uriOfPath(options.atlas);
	const overrides = { atlas, runtime: options.runtime, engines: options.engine, hasNoFolder: path === STANDARD_INPUT };
	const surroundings = await findSurroundings(uriOfPath(path), needs, cache, overrides);
	refuseFaultyConfig(surroundings.configFile);
	if (surroundings.failure) throw surroundings.failure;
	return surroundings;
}

/** Going on with half a config could pass a file that its owner meant to fail. */
function refuseFaultyConfig(configFile: ConfigFile | undefined): void {
	const problem = configFile?.problems[0];
	if (!configFile || !problem) return;
	const { line, character } = configFile.source.positionAt(problem.start);
	throw new CommandError(`${reportPath(configFile.uri)}:${line + 1}:${character + 1}: ${problem.message}`);
}
