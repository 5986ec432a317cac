import { errorMessage } from "../../../core/base/error-message";
import { whyTooLarge } from "../../files/memory-limit";
import { decodeText } from "../../files/text-file";
import { CommandError } from "../command-error";
import { requireRoom } from "../open-rig";
import { readInput } from "../read-input";
import { STANDARD_INPUT, subjectOf } from "../report-path";
import { rewriteRig } from "../rewrite-rig";

/** `rigscope edit`. Each argument is JSON or `@FILE`, and holds one intent or an array of them. */
export async function runEdit(
	file: string | undefined,
	args: readonly string[],
	output?: string,
	atlas?: string,
): Promise<void> {
	if (file === undefined || args.length === 0) {
		throw new CommandError("edit needs a file and at least one intent; rigscope edit --list shows the intents");
	}
	if (output === undefined) throw new CommandError("required option '-o, --output <file>' not specified");
	if ([`@${file}`, ...args].filter((arg) => arg === `@${STANDARD_INPUT}`).length > 1) {
		throw new CommandError("standard input can be read only once");
	}
	const intents: unknown[] = [];
	for (const [index, arg] of args.entries()) intents.push(await readIntents(arg, index));
	await rewriteRig(file, output, intents.flat(), { atlas });
}

async function readText(path: string): Promise<string> {
	const bytes = await readInput(path);
	requireRoom(path, whyTooLarge("edit", bytes.length));
	return decodeText(bytes).text;
}

async function readIntents(arg: string, index: number): Promise<unknown> {
	const path = arg.startsWith("@") ? arg.slice(1) : undefined;
	const json = path === undefined ? arg : await readText(path);
	try {
		return JSON.parse(json);
	} catch (error) {
		const subject = path === undefined ? `intent ${index + 1} is neither @FILE nor` : `${subjectOf(path)} is not`;
		throw new CommandError(`${subject} JSON: ${errorMessage(error)}`);
	}
}
