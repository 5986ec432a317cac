import { Command, CommanderError } from "commander";
import { printable } from "../../core/base/wording";
import { version } from "../../package.json";
import { failureMessage } from "./command-error";

export const program = new Command("rigscope")
	.description("Checks, edits and poses Spine skeletons.")
	.version(version)
	.exitOverride()
	.configureOutput({ outputError: (message) => fail(message.replace(/^error: /, "")) });

/** Runs the command that the arguments name, of those that have been added to `program`. */
export function runProgram(): void {
	// A reader such as `head` may leave before the report ends.
	process.stdout.on("error", (error: NodeJS.ErrnoException) => {
		if (error.code !== "EPIPE") fail(`cannot write the output: ${error.message}`);
	});

	program.parseAsync().catch((error: unknown) => {
		if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
		else fail(failureMessage(error));
	});
}

function fail(message: string): void {
	process.stderr.write(`rigscope: ${printable(message.trim().replace(/\s*\n\s*/g, " "))}\n`);
	process.exitCode = 2;
}
