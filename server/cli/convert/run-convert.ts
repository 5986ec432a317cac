import { resolve } from "node:path";
import { conversion, RigAnalysis } from "../../../core";
import { type FormatVersion, TRAITS } from "../../../core/protocol/version";
import { convertRig } from "../../posing/convert-rig";
import { CommandError } from "../command-error";
import { openSurroundings } from "../open-rig";
import { reportPath, subjectOf } from "../report-path";
import { printSideEffects, readRigFile, writeRigFile } from "../rig-file";
import { writeOutput } from "../write-output";

export interface ConvertOptions {
	readonly output: string;
	readonly to?: FormatVersion;
	readonly bake?: boolean;
	readonly measure: boolean;
	readonly atlas?: string;
	readonly atlasOutput?: string;
}

/** `rigscope convert`. Nothing is written until both the rig and the atlas are converted. */
export async function runConvert(path: string, options: ConvertOptions): Promise<void> {
	const { output, bake, atlasOutput } = options;
	if (options.atlas !== undefined && atlasOutput === undefined) throw new CommandError("--atlas needs --atlas-output");
	if (bake && options.to === undefined) throw new CommandError("--bake needs --to, with an older version");
	if (atlasOutput !== undefined && [path, output].some((it) => resolve(it) === resolve(atlasOutput))) {
		throw new CommandError("--atlas-output must differ from the skeleton's input and output");
	}
	const file = await readRigFile(path, options.to ? "upgrade" : "encode");
	const analysis = new RigAnalysis(file.text, file);
	const { to = analysis.version } = options;
	const atlas = atlasOutput === undefined ? undefined : await convertedAtlas(path, analysis, to, options);
	const goesDown = conversion.intentFor(analysis, to).kind === "downgrade";
	const request = { to: options.to, bake, measure: options.measure && goesDown };
	const result = await convertRig(subjectOf(path), analysis, request);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);

	await writeRigFile(output, result.text, file, "by name");
	if (atlas && atlasOutput !== undefined) await writeOutput(atlasOutput, new TextEncoder().encode(atlas.text));
	const reminder = goesDown && TRAITS.oldAtlasReader[to] ? [ATLAS_REMINDER] : [];
	const measured = result.difference ? [result.difference.message] : [];
	printSideEffects([...result.sideEffects, ...(atlas?.losses ?? reminder), ...measured]);
}

const ATLAS_REMINDER = "3.8 cannot read an atlas in the layout of 4.0 and later. --atlas-output converts one.";

async function convertedAtlas(
	path: string,
	analysis: RigAnalysis,
	to: FormatVersion,
	{ atlas }: ConvertOptions,
): Promise<{ readonly text: string; readonly losses: readonly string[] }> {
	const { art } = await openSurroundings(path, analysis, { atlas });
	if (art.kind !== "atlas") throw new CommandError(`${subjectOf(path)} has no atlas beside it; name one with --atlas`);
	if (art.encoding === "wide" || art.encoding === "not-utf-8") {
		throw new CommandError(`${reportPath(art.uri)} is not valid UTF-8, so a part of it would be lost`);
	}
	const converted = conversion.atlas(art.atlas, to, art.fileName);
	if ("refusal" in converted) throw new CommandError(`${reportPath(art.uri)}: ${converted.refusal}`);
	return converted;
}
