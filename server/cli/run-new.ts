import { URI } from "vscode-uri";
import { printable } from "../../core/base/wording";
import type { FormatVersion } from "../../core/protocol/version";
import { encodeRig } from "../files/encode-rig";
import { nodeFileSystem } from "../files/node-file-system";
import { diskPath, pathWithin } from "../files/paths";
import { FileCache } from "../project/file-cache";
import { planNewRig } from "../project/new-rig/plan-new-rig";
import { CommandError } from "./command-error";
import { reportPath, uriOfPath } from "./report-path";
import { printSideEffects } from "./rig-file";
import { descriptorOf, isBinaryOutput, writeOutput } from "./write-output";

interface NewOptions {
	readonly output?: string;
	readonly runtime?: FormatVersion;
	readonly sequences: boolean;
	readonly force?: boolean;
}

/** `rigscope new`. Without `-o`, it prints the path that it chose. */
export async function runNew(source: string, { output, runtime, sequences, force }: NewOptions): Promise<void> {
	const options = {
		output: output === undefined ? undefined : uriOfPath(output),
		version: runtime,
		sequences,
		mayLeave: (folder: URI) => pathWithin(folder, uriOfPath(".")) === undefined,
	};
	const rig = await planNewRig(uriOfPath(source), options, new FileCache(nodeFileSystem));
	const uri = URI.parse(rig.uri);
	const path = output ?? diskPath(uri);
	if (!force && descriptorOf(path) === undefined && (await nodeFileSystem.stat(uri))?.kind === "file") {
		throw new CommandError(`${reportPath(uri)} exists; name another file with -o, or replace it with --force`);
	}
	const encoded = isBinaryOutput(path) ? encodeRig(rig.text) : { bytes: Buffer.from(rig.text), losses: [] };
	if ("refusal" in encoded) throw new CommandError(`${reportPath(uri)}: not written: ${encoded.refusal}`);
	await writeOutput(path, encoded.bytes);
	if (output === undefined) process.stdout.write(`${printable(reportPath(uri))}\n`);
	printSideEffects([...rig.notes, ...encoded.losses]);
}
