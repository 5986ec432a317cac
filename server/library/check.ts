import * as v from "valibot";
import { type AtlasArt, applyEdits, atlases, parseConfig, SourceText } from "../../core";
import { NEWEST_VERSION } from "../../core/protocol/version";
import { unreadableBinary } from "../project/checked-file";
import { problemReporter } from "../project/reported-problem";
import { readAtlas, readInput, readOptions, readRig } from "./arguments";
import type { CheckOptions, CheckResult, Fix, RigInput } from "./public-types";

/** All but the atlas are as in a config file, whose reader judges them. */
const SETTING = v.optional(v.unknown());
const OPTIONS = v.strictObject({ atlas: v.optional(v.string()), runtime: SETTING, engines: SETTING, rules: SETTING });

export function check(input: RigInput, options?: CheckOptions): CheckResult {
	const read = readInput(input);
	const { atlas, ...settings } = readOptions(OPTIONS, options);
	const { config, problems: faults } = parseConfig(JSON.stringify(settings));
	if (faults[0]) throw new TypeError(faults[0].message);
	if ("refusal" in read) {
		const { source, problems } = unreadableBinary(read);
		return {
			spineVersion: NEWEST_VERSION,
			omitted: 0,
			problems: problems.map(problemReporter(source)),
			atlasProblems: [],
		};
	}
	const rig = readRig(read.body, "check");
	const art: AtlasArt | undefined =
		atlas === undefined ? undefined : { kind: "atlas", fileName: "atlas", atlas: readAtlas(atlas), images: new Map() };
	const shared = { severities: config.severities, engines: { named: config.engines } };
	const { problems, omitted } = rig.check({
		...shared,
		art,
		runtime: config.runtime && { version: config.runtime, source: "option" },
		encoding: read.encoding ?? (read.mark ? "utf-8-bom" : "utf-8"),
	});
	const atlasSource = new SourceText(art?.atlas.text ?? "");
	const inAtlas = art
		? atlases.check(art, { ...shared, users: [{ version: rig.version, regions: rig.regions() }] }).problems
		: [];
	return {
		spineVersion: rig.version,
		omitted,
		problems: problems.map(problemReporter(rig.source)),
		atlasProblems: inAtlas.map(problemReporter(atlasSource)),
	};
}

const COUNT = v.pipe(v.number(), v.integer(), v.minValue(1));
const FIX = v.object({
	edits: v.array(v.object({ line: COUNT, column: COUNT, endLine: COUNT, endColumn: COUNT, text: v.string() })),
});

export function applyFix(input: RigInput, fix: Fix): string {
	const read = readInput(input);
	if ("refusal" in read) throw new Error(read.refusal);
	const { mark, body } = read;
	if (!v.is(FIX, fix)) throw new TypeError('The fix must be one of the "fixes" of a problem.');
	const source = new SourceText(body);
	const offsetOf = (line: number, column: number): number => {
		const offset = source.offsetAt({ line: line - 1, character: column - 1 });
		const found = source.positionAt(offset);
		if (found.line === line - 1 && found.character === column - 1) return offset;
		throw new RangeError(
			`The text has no line ${line}, column ${column}. A fix holds only for the text that was checked.`,
		);
	};
	const edits = fix.edits.map((edit) => ({
		start: offsetOf(edit.line, edit.column),
		end: offsetOf(edit.endLine, edit.endColumn),
		text: edit.text,
	}));
	return mark + applyEdits(body, edits);
}
