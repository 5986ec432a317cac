import * as v from "valibot";
import { applyIntents, binary, conversion, RigAnalysis } from "../../core";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { refuseTooLargeToEdit } from "../files/memory-limit";
import { readAtlas, readOptions, readSkeleton } from "./arguments";
import type * as Public from "./public-types";

const OPTIONS = v.strictObject({
	to: v.optional(v.picklist(FORMAT_VERSIONS)),
	atlas: v.optional(v.pipe(v.string(), v.transform(readAtlas))),
	bake: v.optional(v.boolean()),
	measure: v.optional(v.boolean()),
});

type Result = Public.Converted | Public.Refusal;

export function convert(text: Public.RigInput, options: Public.PlayedConvertOptions): Promise<Result>;
export function convert(text: Public.RigInput, options?: Public.ConvertOptions): Result;
export function convert(text: Public.RigInput, options?: Public.ConvertOptions): Result | Promise<Result> {
	const { to: asked, atlas, bake, measure } = readOptions(OPTIONS, options);
	const plays = bake !== undefined || measure !== undefined;
	const read = readSkeleton(text, asked ? "upgrade" : "check");
	if ("refusal" in read) return plays ? Promise.resolve(read) : read;
	const { mark, body } = read;
	const analysis = new RigAnalysis(body, read);
	const to = asked ?? analysis.version;
	const finish = (rig: Result): Result => {
		if ("refusal" in rig) return rig;
		const art = atlas && conversion.atlas(atlas, to);
		if (art && "refusal" in art) return art;
		const asJson = read.isBinary ? binary.lossesAsJson(new RigAnalysis(rig.text)) : [];
		const sideEffects = [...rig.sideEffects, ...asJson, ...(art?.losses ?? [])];
		return { ...rig, text: mark + rig.text, sideEffects, ...(art && { atlas: art.text }) };
	};
	if (!plays) {
		const intents = asked ? [conversion.intentFor(analysis, asked)] : [];
		return refuseTooLargeToEdit(intents, body.length) ?? finish(applyIntents(body, intents, undefined, read));
	}
	// What poses is imported only now.
	return import("./poses")
		.then(({ convertRig }) => convertRig("The rig", analysis, { to: asked, bake, measure: measure ?? true }))
		.then(finish);
}
