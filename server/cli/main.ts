import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Option } from "commander";
import { SIDES } from "../../core/protocol/merge";
import { DEFAULT_SIZE } from "../posing/render-options";
import { addCheckCommand } from "./check/check-command";
import {
	atlasOption,
	collectSeconds,
	collectText,
	formatOption,
	parseBackground,
	parseCount,
	parseDistance,
	parseRuntime,
	parseScale,
	parseSeconds,
	rigOutputOption,
	skinOption,
	skipOthersOption,
} from "./options";
import { program, runProgram } from "./program";

// Each command is imported when it runs, so that few load the language server or a Spine runtime.
addCheckCommand(program);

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
		serveOnNode(pathToFileURL(join(__dirname, "../../docs/rules.md")), join(__dirname, "image-thread.cjs"));
	});

runProgram();
