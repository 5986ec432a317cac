import { type Command, Option } from "commander";
import { atlasOption, collectEngine, formatOption, parseCount, parseRuntime, skipOthersOption } from "../options";

export function addCheckCommand(program: Command): void {
	program
		.command("check")
		.description("check files, and every skeleton under a folder")
		.argument("[paths...]", 'files, folders, globs, or "-" for standard input (default: ".")')
		.addOption(formatOption(["text", "json", "sarif", "github"]))
		.option("--fix", "apply the safe fixes to the files")
		.option("--unsafe-fixes", "with --fix, also apply the likeliest fix of each problem that has no safe one")
		.option("--baseline <file>", "hide the problems that are recorded in this file")
		.addOption(new Option("--update-baseline", "record today's problems in the file of --baseline").conflicts("fix"))
		.addOption(skipOthersOption())
		.addOption(atlasOption())
		.option("--runtime <version>", "the Spine runtime that will load the files, such as 4.2", parseRuntime)
		.option("--engine <family>", "js, csharp (Unity) or cpp (Godot, Unreal); repeat it for several", collectEngine)
		.option("--binaries", "also check the binary skeletons in folders and globs")
		.option("--play", "also play every animation in the official runtime")
		.option("--max-warnings <count>", "exit with 1 when there are more warnings than this", parseCount)
		.option("--no-fold", "in text, show every problem, however often it repeats")
		.action(async (paths, options) => {
			const { runCheck } = await import("./run-check");
			process.exitCode = await runCheck(paths, options);
		});
}
