import { applyIntents, conversion, RigAnalysis } from "../../core";
import { rounded } from "../../core/base/numbers";
import { listed, quote } from "../../core/base/wording";
import type { Refusal } from "../../core/protocol/intents";
import type { FormatVersion } from "../../core/protocol/version";
import { type Measurement, measureConversion, type Sighting, SPARED_SKINS } from "../../runtime";
import { refuseTooLargeToEdit } from "../files/memory-limit";
import { InputError } from "./input-error";
import { diffSideOf, type PosableRig, posableJson } from "./posable-rig";

export interface ConvertRequest {
	/** Without it, the version stays. */
	readonly to?: FormatVersion | undefined;
	readonly bake?: boolean | undefined;
	readonly measure?: boolean | undefined;
}

export interface ConvertedRig {
	readonly text: string;
	readonly sideEffects: readonly string[];
	readonly difference?: Omit<Measurement, "thinned" | "sparedSkins"> & { readonly message: string };
}

/** A conversion with the parts that need a runtime: baking before it, and measuring after. `path` is for messages. */
export async function convertRig(
	path: string,
	analysis: RigAnalysis,
	request: ConvertRequest,
): Promise<ConvertedRig | Refusal> {
	const [{ to }, { origin }, text] = [request, analysis, analysis.source.toString()];
	const intents = to ? [conversion.intentFor(analysis, to)] : [];
	const tooLarge = refuseTooLargeToEdit(intents, text.length);
	if (tooLarge) return tooLarge;
	const plan = request.bake && to ? conversion.planBake(analysis, to) : undefined;
	const sampled = plan && (await load(path, analysis));
	const samples = plan && sampled?.withPoser((poser) => poser.sample(plan));
	const baked = plan && samples ? conversion.bake(analysis, plan, samples) : { text, sideEffects: [] };
	const result = applyIntents(baked.text, intents, undefined, origin);
	if ("refusal" in result) return result;
	const losses = result.sideEffects.filter((it) => !request.bake || it !== conversion.BAKING_ADVICE);
	const converted = { text: result.text, sideEffects: [...baked.sideEffects, ...losses] };
	if (!request.measure) return converted;

	try {
		const [before, after] = [
			sampled ?? (await load(path, analysis)),
			await load(path, new RigAnalysis(result.text, origin)),
		];
		const physics = plan?.physics ?? false;
		const measured = await measureConversion([diffSideOf(before), diffSideOf(after)], physics);
		const { thinned, sparedSkins, ...difference } = measured;
		return { ...converted, difference: { ...difference, message: describe(measured, physics) } };
	} catch (error) {
		if (!(error instanceof InputError)) throw error;
		return {
			...converted,
			sideEffects: [...converted.sideEffects, `The poses could not be compared. ${error.message}`],
		};
	}
}

async function load(path: string, analysis: RigAnalysis): Promise<PosableRig> {
	const rig = await posableJson(path, analysis);
	rig.useAtlas(null);
	return rig;
}

function describe(measured: Measurement, physics: boolean): string {
	const { thinned, sparedSkins } = measured;
	const distance = rounded(measured.distance, 3);
	const where = distance > 0 ? `: ${measured.part} ${placeOf(measured)}` : "";
	return [
		`The largest pose difference, ${physics ? "with" : "without"} physics, is ${distance} units${where}.`,
		...measured.changes.map((change) => `Also, ${change.message} ${placeOf(change)}.`),
		...(thinned.length > 0
			? [`To bound the work, only some frames of ${listed(thinned.map(quote), "and")} were compared.`]
			: []),
		...(sparedSkins ? [SPARED_SKINS] : []),
	].join(" ");
}

function placeOf({ animation, time, skins }: Sighting): string {
	const worn = skins.length > 0 ? `, wearing ${listed(skins.map(quote), "and")}` : "";
	return `${animation === null ? "in the setup pose" : `in ${quote(animation)} at ${rounded(time)} s`}${worn}`;
}
