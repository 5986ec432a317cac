import { createContext, Script } from "node:vm";
import { type Config, DEFAULT_CONFIG, RigAnalysis, sceneOf, sniff } from "../../core";
import { printable } from "../../core/base/wording";
import { MOST_LEFT_OUT_LISTED, type Scene, type SceneSelection } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import { loadPoser, type Poser } from "../../runtime";
import { decodeText } from "../files/text-file";
import type { ArtNeeds } from "../project/art-needs";
import type { Surroundings } from "../project/find-surroundings";
import { CommandError } from "./command-error";
import { decodeReadableSkeleton, openSurroundings } from "./open-rig";
import { readInput } from "./read-input";
import { reportPath, uriOfPath } from "./report-path";

/** A rig, JSON or binary, loaded in the runtime of its version. */
export interface PosableRig {
	/** As reports show it. */
	readonly path: string;
	readonly config: Config;
	readonly art: Surroundings["art"];
	readonly version: RuntimeVersion;
	/** Absent for a binary file. */
	readonly scene?: Scene;
	readonly skinNames: readonly string[];
	readonly animationNames: readonly string[];
	/** One line for each reason why the pose may not be what the file holds. */
	readonly notes: readonly string[];
	/** Whatever goes wrong in the runtime comes out as a CommandError. */
	withPoser<T>(job: (poser: Poser) => T): T;
	/** Loads the rig again, with the text of another atlas. */
	useAtlas(atlas: string | null): void;
}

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
export async function openPosable(file: string, options: PosableOptions = {}): Promise<PosableRig> {
	const bytes = options.bytes ?? (await readInput(file));
	const path = reportPath(uriOfPath(file));
	const { needs, ...rig } = isBinary(bytes) ? await openBinary(path, bytes) : await openJson(file, bytes, options);
	const { config, art }: Pick<Surroundings, "config" | "art"> =
		options.art === false
			? { config: DEFAULT_CONFIG, art: { kind: "none" } }
			: await openSurroundings(file, needs, options);
	if (art.kind === "atlas" && art.encoding === "wide") {
		throw new CommandError(`${reportPath(art.uri)} ${sniff.ENCODING_FAULTS.wide}`);
	}
	rig.useAtlas(art.kind === "atlas" ? art.atlas.text : null);
	return { ...rig, path, config, art };
}

/** Says what was left out, and more. Call it once the job is done, so that a command that fails prints one line alone. */
export function printNotes({ path, notes }: PosableRig, more: Iterable<string> = []): void {
	for (const line of [...notes, ...more]) process.stderr.write(`rigscope: ${printable(`${path}: ${line}`)}\n`);
}

function describeLeftOut({ leftOut }: Scene): string[] {
	const lines = leftOut.map(({ what, why, pointer }) => `left out ${what} (${pointer}): ${why}`);
	return lines.length < MOST_LEFT_OUT_LISTED ? lines : [...lines, "more may have been left out; run rigscope check"];
}

/** By content, since JSON gets saved as `.skel` too. One whose start is damaged still has zeros, which text has not. */
function isBinary(bytes: Uint8Array): boolean {
	const { text, encoding } = decodeText(bytes.subarray(0, 1024));
	return sniff.binaryEditorVersion(bytes) !== null || (text.includes("\0") && encoding !== "wide");
}

/** No rule has checked a binary file, so a job on one is ended after this long. */
const BINARY_SECONDS = 30;

type UnloadedRig = Omit<PosableRig, keyof Surroundings | "path"> & { readonly needs: ArtNeeds };

async function openJson(file: string, bytes: Uint8Array, { selection }: PosableOptions): Promise<UnloadedRig> {
	const path = reportPath(uriOfPath(file));
	const { text, encoding } = decodeReadableSkeleton(file, bytes);
	const document = new RigAnalysis(text);
	const result = sceneOf(document, selection);
	if ("refusal" in result) throw new CommandError(`${path}: ${result.refusal}`);
	const { scene } = result;
	const withPoser = guard(path, await loadPoser(scene.version));
	return {
		needs: document,
		version: scene.version,
		scene,
		skinNames: scene.skinNames,
		animationNames: scene.animationNames,
		notes: [
			...(encoding === "not-utf-8" ? [`it ${sniff.ENCODING_FAULTS[encoding]}`] : []),
			...(scene.versionNotice ? [scene.versionNotice] : []),
			...describeLeftOut(scene),
		],
		withPoser,
		useAtlas: (atlas) => withPoser((poser) => poser.load(scene, atlas)),
	};
}

async function openBinary(path: string, bytes: Uint8Array): Promise<UnloadedRig> {
	const sniffed = sniff.sniffBinary(bytes);
	if ("refusal" in sniffed) throw new CommandError(`${path}: ${sniffed.refusal}`);
	const withPoser = guard(path, await loadPoser(sniffed.version), BINARY_SECONDS * 1000);

	// Which atlas is the rig's depends on the regions that it names, so it is read once without one.
	const { attachments, skins, animations, images } = withPoser((poser) => {
		poser.loadBinary(bytes, null);
		return poser.describe();
	});
	return {
		needs: { regions: () => new Set(attachments.flatMap(({ regions }) => regions)), imageFolder: images ?? undefined },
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

function guard(path: string, poser: Poser, timeout?: number): PosableRig["withPoser"] {
	// A script's timeout is the one way in which Node can stop code that never yields.
	const script = new Script("run()");
	const context = createContext();
	return (job) => {
		try {
			if (timeout === undefined) return job(poser);
			context.run = () => job(poser);
			return script.runInContext(context, { timeout });
		} catch (error) {
			const { code, message } = error as NodeJS.ErrnoException;
			const hung = `The Spine runtime did not finish in ${BINARY_SECONDS} seconds; the file may be damaged.`;
			throw new CommandError(`${path}: ${code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? hung : message}`);
		}
	};
}
