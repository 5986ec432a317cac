import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { parseColor } from "../../core/base/color";
import { printable } from "../../core/base/wording";
import { ENGINES, type Engine } from "../../core/protocol/engine";
import { SIDES } from "../../core/protocol/merge";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { version } from "../../package.json";
import { DEFAULT_SIZE } from "../posing/render-options";
import { failureMessage } from "./command-error";

// Each command is imported when it runs, so that `check` loads neither the language server nor a Spine runtime.
const program = new Command("rigscope")
	.description("Checks, edits and poses Spine skeletons.")
	.version(version)
	.exitOverride()
	.configureOutput({ outputError: (message) => fail(message.replace(/^error: /, "")) });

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
		const { runCheck } = await import("./check/run-check");
		process.exitCode = await runCheck(paths, options);
	});

program
	.command("pose")
	.description("print a pose as JSON")
	.argument("<file>", 'a JSON or binary skeleton, a zip with one, or "-" for standard input')
	.option("--animation <name>", "the animation to play (default: the setup pose)")
	.option("--time <seconds>", "the time in the animation; repeat it for an array of poses (default: 0)", collectSeconds)
	.addOption(skinOption())
	.option("--no-physics", "leave physics out")
	.addOption(atlasOption())
	.action(async (file, options) => {
		const { runPose } = await import("./pose/run-pose");
		process.exitCode = await runPose(file, options);
	});

program
	.command("stats")
	.description("print cost figures against budgets")
	.argument("<file>", 'a JSON or binary skeleton, a zip with one, or "-" for standard input')
	.addOption(formatOption(["text", "json"]))
	.addOption(atlasOption())
	.addOption(new Option("--fail-on <status>", "exit with 1 when a cost is this or worse").choices(["high", "over"]))
	.action(async (file, options) => {
		const { runStats } = await import("./run-stats");
		process.exitCode = await runStats(file, options);
	});

program
	.command("diff")
	.description("compare two skeletons by their poses")
	.argument("<old>", 'a JSON or binary skeleton, a zip with one, "-" for standard input, or /dev/null for none')
	.argument("<new>", "the same, for the other side")
	.option("--tolerance <units>", "how far a vertex may move unnoticed (default: 0.5)", parseDistance)
	.option("--name <name>", "what to call the rig, at the top of the report")
	.addOption(formatOption(["text", "json"]))
	.action(async (oldFile, newFile, options) => {
		const { runDiff } = await import("./diff/run-diff");
		process.exitCode = await runDiff(oldFile, newFile, options);
	});

program
	.command("render")
	.description("draw a pose, or a contact sheet of an animation, as a PNG")
	.argument("<file>", 'a JSON or binary skeleton, a zip with one, or "-" for standard input')
	.requiredOption("-o, --output <file>", 'the PNG to write, or "-" for standard output')
	.option("--animation <name>", "the animation to play (default: the setup pose)")
	.option("--time <seconds>", "the time in the animation (default: 0)", parseSeconds)
	.addOption(skinOption())
	.option("--size <pixels>", "the side of the picture, or of each cell of a sheet", parseCount, DEFAULT_SIZE)
	.addOption(
		new Option("--frames <count>", "draw a contact sheet of this many").argParser(parseCount).conflicts("time"),
	)
	.option("--columns <count>", "the cells in each row of a sheet (default: a square)", parseCount)
	.option("--wireframe", "draw the meshes and the bones over the art")
	.option("--background <color>", "as rrggbb or rrggbbaa (default: transparent)", parseBackground)
	.addOption(new Option("--alpha <mode>", "override the atlas's alpha mode").choices(["premultiplied", "straight"]))
	.option("--no-physics", "leave physics out")
	.addOption(atlasOption())
	.action(async (file, options) => {
		const { runRender } = await import("./render/run-render");
		process.exitCode = await runRender(file, options);
	});

program
	.command("retime")
	.description("scale an animation's time")
	.argument("<file>", 'a JSON or binary skeleton, or "-" for standard input')
	.requiredOption("--animation <name>", "the animation to retime")
	.requiredOption("--scale <factor>", "how many times as long it is to take", parseScale)
	.option("--from <seconds>", "where the span to retime starts (default: 0)", parseSeconds)
	.option("--to <seconds>", "where it ends (default: with the animation)", parseSeconds)
	.addOption(rigOutputOption())
	.action(async (file, { output, ...options }) => {
		const { rewriteRig } = await import("./rewrite-rig");
		await rewriteRig(file, output, [{ kind: "retime", ...options }]);
	});

program
	.command("convert")
	.description("change the format version, or between JSON and binary")
	.argument("<file>", 'a JSON or binary skeleton, or "-" for standard input')
	.option("--to <version>", "the Spine version to write, such as 4.2 (default: its own)", parseRuntime)
	.addOption(rigOutputOption())
	.option("--bake", "turn physics, sliders and other motion that the older version lacks into keys")
	.option("--no-measure", "do not compare the poses after a downgrade")
	.option("--atlas-output <file>", "also write the rig's atlas, in that version's layout")
	.addOption(atlasOption())
	.action(async (file, options) => {
		const { runConvert } = await import("./convert/run-convert");
		await runConvert(file, options);
	});

program
	.command("edit")
	.description("apply edits in turn, all or none")
	.argument("[file]", 'a JSON or binary skeleton, or "-" for standard input')
	.argument("[intents...]", "each a JSON object or an array of them, or @FILE to read one")
	.addOption(rigOutputOption().makeOptionMandatory(false))
	.addOption(atlasOption())
	.addOption(new Option("--list", "print every intent with its fields").conflicts("output"))
	.action(async (file, intents, { list, output, atlas }) => {
		if (list) process.stdout.write((await import("./edit/list-intents")).listIntents());
		else await (await import("./edit/run-edit")).runEdit(file, intents, output, atlas);
	});

program
	.command("new")
	.description("start a rig from a folder of images, or from an atlas")
	.argument("<source>", "the folder or the atlas")
	.option("-o, --output <file>", 'the file to write, or "-" for standard output (default: named after the source)')
	.option("--runtime <version>", "the Spine version to write (default: the project's, or the newest)", parseRuntime)
	.option("--no-sequences", "give numbered frames a slot each")
	.option("--force", "replace the file if it exists")
	.action(async (source, options) => {
		const { runNew } = await import("./run-new");
		await runNew(source, options);
	});

program
	.command("copy")
	.description("copy animations from one skeleton into another")
	.argument("<source>", 'the skeleton to copy from, of any version, or "-" for standard input')
	.argument("<target>", "the skeleton to copy into")
	.option("--animation <names...>", "the animations to copy")
	.addOption(new Option("--all", "copy every animation").conflicts("animation"))
	.option("--timeline <paths...>", "copy only these timelines, such as bones/hip or bones/hip/rotate")
	.option("--from <seconds>", "copy only the keys from this time on", parseSeconds)
	.option("--to <seconds>", "copy only the keys up to this time", parseSeconds)
	.option("--at <seconds>", "the time that --from moves to (default: the keys keep their times)", parseSeconds)
	.option("--as <name>", "the animation to copy as, or into (default: the one of the same name)")
	.option("--map <pairs...>", "the target's name for a part, as OLD=NEW or KIND:OLD=NEW; OLD= leaves it out")
	.option("--strict", "write nothing when keys would be left out, or lose something")
	.addOption(rigOutputOption())
	.action(async (source, target, options) => {
		const { runCopy } = await import("./run-copy");
		await runCopy(source, target, options);
	});

program
	.command("merge")
	.description("merge the changes that two skeletons made to a third, by meaning")
	.argument("<base>", "the skeleton that both started from, or /dev/null for none")
	.argument("<ours>", "one changed skeleton, such as the one with hand edits")
	.argument("<theirs>", "the other, such as a new export")
	.addOption(rigOutputOption())
	.option("--ours <place>", "settle the conflicts at or under a place or pointer our way; repeat it", collectText)
	.option("--theirs <place>", "the same, their way", collectText)
	.addOption(new Option("--prefer <side>", "settle all other conflicts this way").choices(SIDES))
	.option("--git <path>", "for git's merge driver: the rig's path, %P")
	.addOption(formatOption(["text", "json"]))
	.action(async (base, ours, theirs, options) => {
		const { runMerge } = await import("./merge/run-merge");
		process.exitCode = await runMerge([base, ours, theirs], options);
	});

program
	.command("format")
	.description("lay out files as the Spine editor does")
	.argument("[paths...]", 'files, folders, globs, or "-" for standard input (default: ".")')
	.option("--check", "write nothing, and exit with 1 when a file would change")
	.addOption(skipOthersOption())
	.action(async (paths, options) => {
		const { runFormat } = await import("./run-format");
		process.exitCode = await runFormat(paths, options);
	});

program
	.command("lsp")
	.description("run the language server, for any editor")
	.option("--stdio", "talk over standard input and output, as it does anyway")
	.option("--clientProcessId <id>", "end when this process does")
	.action(async () => {
		const { serveOnNode } = await import("../lsp/serve-on-node");
		serveOnNode(pathToFileURL(join(__dirname, "../../docs/rules.md")));
	});

// A reader such as `head` may leave before the report ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
	if (error.code !== "EPIPE") fail(`cannot write the output: ${error.message}`);
});

program.parseAsync().catch((error: unknown) => {
	if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
	else fail(failureMessage(error));
});

function fail(message: string): void {
	process.stderr.write(`rigscope: ${printable(message.trim().replace(/\s*\n\s*/g, " "))}\n`);
	process.exitCode = 2;
}

function formatOption(formats: readonly string[]): Option {
	return new Option("--format <format>", "the form of the report").choices(formats).default("text");
}

function atlasOption(): Option {
	return new Option("--atlas <file>", "use this atlas, not the one beside the rig");
}

function skipOthersOption(): Option {
	return new Option("--skip-others", "for hooks: pass over named files that are not skeletons, or that are excluded");
}

function rigOutputOption(): Option {
	return new Option(
		"-o, --output <file>",
		'the file to write, which may be the input, or "-" for standard output; a .skel is written as a binary',
	).makeOptionMandatory();
}

function skinOption(): Option {
	return new Option("--skin <name>", "a skin to wear; repeat it to combine skins").argParser(collectText);
}

function collectText(value: string, before: readonly string[] = []): readonly string[] {
	return [...before, value];
}

function parseSeconds(value: string): number {
	const seconds = value.trim() === "" ? Number.NaN : Number(value);
	if (seconds >= 0 && Number.isFinite(Math.fround(seconds))) return seconds;
	throw new InvalidArgumentError("Use a number of seconds, 0 or more.");
}

function collectSeconds(value: string, before: readonly number[] = []): readonly number[] {
	return [...before, parseSeconds(value)];
}

function parseScale(value: string): number {
	if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value);
	throw new InvalidArgumentError("Use a number above 0.");
}

function parseDistance(value: string): number {
	if (value.trim() !== "" && Number(value) >= 0 && Number.isFinite(Number(value))) return Number(value);
	throw new InvalidArgumentError("Use a number of world units, 0 or more.");
}

function parseBackground(value: string): readonly number[] {
	const color = parseColor(value);
	if (!color) throw new InvalidArgumentError("Use six or eight hexadecimal digits, such as 202830.");
	return color;
}

function parseRuntime(value: string): string {
	const known = FORMAT_VERSIONS.find((version) => value === version || value.startsWith(`${version}.`));
	if (!known) throw new InvalidArgumentError(`Use one of ${FORMAT_VERSIONS.join(", ")}.`);
	return known;
}

function collectEngine(value: string, before: readonly Engine[] = []): readonly Engine[] {
	const engine = ENGINES.find((name) => name === value);
	if (!engine) throw new InvalidArgumentError("Use js (Pixi, Phaser), csharp (Unity) or cpp (Godot, Unreal, Defold).");
	return [...before, engine];
}

function parseCount(value: string): number {
	if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Use a whole number, 0 or more.");
	return Number(value);
}
