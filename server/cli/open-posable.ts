import { createContext, Script } from "node:vm";
import { DEFAULT_CONFIG, preview, RigAnalysis, sniff } from "../../core";
import { printable } from "../../core/base/wording";
import type { SceneSelection } from "../../core/protocol/scene";
import { loadPoser } from "../../runtime";
import type { FileSystem } from "../files/file-system";
import { decodeText } from "../files/text-file";
import { guard, type PosableRig, posableJson } from "../posing/posable-rig";
import type { ArtNeeds } from "../project/art-needs";
import { FileCache } from "../project/file-cache";
import type { Surroundings } from "../project/find-surroundings";
import { CommandError } from "./command-error";
import { decodeReadableSkeleton, openSurroundings } from "./open-rig";
import { readPosableInput } from "./read-posable-input";
import { reportPath, uriOfPath } from "./report-path";

/** A rig that is loaded, with what was found around its file. */
export type PosableFile = PosableRig & Pick<Surroundings, "config" | "art"> & { readonly disk: FileSystem };

export interface PosableOptions {
	readonly atlas?: string;
	/** Of JSON, only this is loaded, or else everything. */
	readonly selection?: SceneSelection;
	/** False reads nothing but the rig: no art, and no config. */
	readonly art?: boolean;
	/** The input, when it has been read already. */
	readonly bytes?: Uint8Array;
}

/** Of JSON, only what the rules say cannot break a runtime is loaded. */
export async function openPosable(input: string, options: PosableOptions = {}): Promise<PosableFile> {
	const { file, bytes, disk } = await readPosableInput(input, options);
	const path = reportPath(uriOfPath(file));
	const { needs, ...rig } = isBinary(bytes) ? await openBinary(path, bytes) : await openJson(file, bytes, options);
	const { config, art }: Pick<Surroundings, "config" | "art"> =
		options.art === false
			? { config: DEFAULT_CONFIG, art: { kind: "none" } }
			: await openSurroundings(file, needs, options, new FileCache(disk));
	if (art.kind === "atlas" && art.encoding === "wide") {
		throw new CommandError(`${reportPath(art.uri)} ${sniff.ENCODING_FAULTS.wide}`);
	}
	rig.useAtlas(art.kind === "atlas" ? art.atlas.text : null);
	return { ...rig, config, art, disk };
}

/** Says what was left out, and more. Call it once the job is done, so that a command that fails prints one line alone. */
export function printNotes({ path, notes }: PosableRig, more: Iterable<string> = []): void {
	for (const line of [...notes, ...more]) process.stderr.write(`rigscope: ${printable(`${path}: ${line}`)}\n`);
}

/** By content, since JSON gets saved as `.skel` too. One whose start is damaged still has zeros, which text has not. */
function isBinary(bytes: Uint8Array): boolean {
	const { text, encoding } = decodeText(bytes.subarray(0, 1024));
	return sniff.binaryEditorVersion(bytes) !== null || (text.includes("\0") && encoding !== "wide");
}

/** No rule has checked a binary file, so a job on one is ended after this long. */
const BINARY_SECONDS = 30;

type UnloadedRig = PosableRig & { readonly needs: ArtNeeds };

async function openJson(file: string, bytes: Uint8Array, { selection }: PosableOptions): Promise<UnloadedRig> {
	const path = reportPath(uriOfPath(file));
	const { text, encoding } = decodeReadableSkeleton(file, bytes);
	const document = new RigAnalysis(text);
	const rig = await posableJson(path, document, selection);
	const encodingNotes = encoding === "not-utf-8" ? [`it ${sniff.ENCODING_FAULTS[encoding]}`] : [];
	const { regions, imageFolder } = preview.artQuery(document);
	const needs = { regions: () => new Set(regions), imageFolder };
	return { ...rig, needs, notes: [...encodingNotes, ...rig.notes] };
}

async function openBinary(path: string, bytes: Uint8Array): Promise<UnloadedRig> {
	const sniffed = sniff.sniffBinary(bytes);
	if ("refusal" in sniffed) throw new CommandError(`${path}: ${sniffed.refusal}`);
	const withPoser = withTimeLimit(guard(path, await loadPoser(sniffed.version)));

	// Which atlas is the rig's depends on the regions that it names, so it is read once without one.
	const { attachments, skins, animations, images } = withPoser((poser) => {
		poser.loadBinary(bytes, null);
		return poser.describe();
	});
	return {
		needs: { regions: () => new Set(attachments.flatMap(({ regions }) => regions)), imageFolder: images ?? undefined },
		path,
		version: sniffed.version,
		skinNames: skins,
		animationNames: animations.map(({ name }) => name),
		notes: [],
		withPoser,
		useAtlas: (atlas) => {
			if (atlas !== null) withPoser((poser) => poser.loadBinary(bytes, atlas));
		},
	};
}

function withTimeLimit(withPoser: PosableRig["withPoser"]): PosableRig["withPoser"] {
	// A script's timeout is the one way in which Node can stop code that never yields.
	const script = new Script("run()");
	const context = createContext();
	return (job) =>
		withPoser((poser) => {
			context.run = () => job(poser);
			try {
				return script.runInContext(context, { timeout: BINARY_SECONDS * 1000 });
			} catch (error) {
				if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
				throw new Error(`The Spine runtime did not finish in ${BINARY_SECONDS} seconds; the file may be damaged.`);
			}
		});
}
