import { DEFAULT_CONFIG, preview, RigAnalysis, sniff } from "../../core";
import { printable } from "../../core/base/wording";
import type { SceneSelection } from "../../core/protocol/scene";
import type { FileSystem } from "../files/file-system";
import type { Job } from "../files/memory-limit";
import { type PosableRig, posableJson } from "../posing/posable-rig";
import { FileCache } from "../project/file-cache";
import type { Surroundings } from "../project/find-surroundings";
import { CommandError } from "./command-error";
import { decodeSkeleton, openSurroundings, refuseWide } from "./open-rig";
import { readPosableInput } from "./read-posable-input";
import { reportPath, uriOfPath } from "./report-path";

/** A rig that is loaded, with what was found around its file. */
export type PosableFile = PosableRig & Pick<Surroundings, "config" | "art"> & { readonly disk: FileSystem };

export interface PosableOptions {
	readonly atlas?: string;
	/** Only this is loaded, or else everything. */
	readonly selection?: SceneSelection;
	/** False reads nothing but the rig: no art, and no config. */
	readonly art?: boolean;
	/** Whose limit of size applies. */
	readonly job?: Job;
	/** The input, when it has been read already. */
	readonly bytes?: Uint8Array;
}

/** Only what the rules say cannot break a runtime is loaded. */
export async function openPosable(input: string, options: PosableOptions = {}): Promise<PosableFile> {
	const { file, bytes, disk } = await readPosableInput(input, options);
	const { text, encoding, isBinary } = refuseWide(decodeSkeleton(file, bytes, options.job ?? "pose"));
	const document = new RigAnalysis(text, { isBinary });
	const rig = await posableJson(reportPath(uriOfPath(file)), document, options.selection);
	const { regions, imageFolder } = preview.artQuery(document);
	const needs = { regions: () => new Set(regions), imageFolder };
	const { config, art }: Pick<Surroundings, "config" | "art"> =
		options.art === false
			? { config: DEFAULT_CONFIG, art: { kind: "none" } }
			: await openSurroundings(file, needs, options, new FileCache(disk));
	if (art.kind === "atlas" && art.encoding === "wide") {
		throw new CommandError(`${reportPath(art.uri)} ${sniff.ENCODING_FAULTS.wide}`);
	}
	rig.useAtlas(art.kind === "atlas" ? art.atlas.text : null);
	const encodingNotes = encoding === "not-utf-8" ? [`it ${sniff.ENCODING_FAULTS[encoding]}`] : [];
	return { ...rig, notes: [...encodingNotes, ...rig.notes], config, art, disk };
}

/** Says what was left out, and more. Call it once the job is done, so that a command that fails prints one line alone. */
export function printNotes({ path, notes }: PosableRig, more: Iterable<string> = []): void {
	for (const line of [...notes, ...more]) process.stderr.write(`rigscope: ${printable(`${path}: ${line}`)}\n`);
}
