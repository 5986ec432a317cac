import { runInNewContext } from "node:vm";
import type { Config } from "../../../core/config/config";
import { buildScene } from "../../../core/preview/scene";
import type { SceneSelection } from "../../../core/protocol/scene";
import { binaryEditorVersion, sniffBinary } from "../../../core/sniff/binary-version";
import { loadPoser } from "../../../runtime/load-poser";
import type { Poser } from "../../../runtime/poser";
import { decodeText } from "../../files/text-file";
import type { Surroundings } from "../../project/find-surroundings";
import { CommandError } from "../command-error";
import { openRig, openSurroundings, readInput } from "../open-rig";
import { printable } from "../printable";
import { reportPath, uriOfPath } from "../report-path";

/** A rig, JSON or binary, loaded in the runtime of its version. */
export interface PosableRig {
	/** As reports show it. */
	readonly path: string;
	readonly config: Config;
	readonly hasAtlas: boolean;
	readonly skinNames: readonly string[];
	readonly animationNames: readonly string[];
	/** One line for each part of the rig that the runtime was not given. */
	readonly leftOut: readonly string[];
	/** Whatever goes wrong in the runtime comes out as a CommandError. */
	withPoser<T>(job: (poser: Poser) => T): T;
}

/** Of JSON, only `selection` is loaded, or else everything; and only what the rules say cannot break a runtime. */
export async function openPosable(file: string, atlas?: string, selection?: SceneSelection): Promise<PosableRig> {
	const bytes = await readInput(file);
	if (isBinary(bytes)) return openBinary(file, bytes, atlas);

	const opened = await openRig(file, { atlas, bytes });
	const { path, document, config } = opened;
	const { skins, animations } = document.rig;
	const result = buildScene(document, selection ?? { skins: [...skins.names()], animations: [...animations.names()] });
	if ("refusal" in result) throw new CommandError(`${path}: ${result.refusal}`);
	const { version, skinNames, animationNames } = result.scene;
	const withPoser = guard(path, await loadPoser(version));
	const atlasText = atlasTextOf(opened);
	withPoser((poser) => poser.load(result.scene, atlasText));
	const leftOut = result.scene.leftOut.map(({ what, why, pointer }) => `left out ${what} (${pointer}): ${why}`);
	return { path, config, hasAtlas: atlasText !== null, skinNames, animationNames, leftOut, withPoser };
}

/** Call it once the job is done, so that a command that fails prints one line alone. */
export function printLeftOut({ path, leftOut }: PosableRig): void {
	for (const line of leftOut) process.stderr.write(`rigscope: ${printable(`${path}: ${line}`)}\n`);
}

/** By content, since JSON gets saved as `.skel` too. One whose start is damaged still has zeros, which text has not. */
function isBinary(bytes: Uint8Array): boolean {
	return binaryEditorVersion(bytes) !== null || decodeText(bytes.subarray(0, 1024)).text.includes("\0");
}

/** No rule has checked a binary file, so a job on one is ended after this long. */
const BINARY_SECONDS = 30;

async function openBinary(file: string, bytes: Uint8Array, atlas?: string): Promise<PosableRig> {
	const path = reportPath(uriOfPath(file));
	const sniffed = sniffBinary(bytes);
	if ("refusal" in sniffed) throw new CommandError(`${path}: ${sniffed.refusal}`);
	const withPoser = guard(path, await loadPoser(sniffed.version), BINARY_SECONDS * 1000);

	// Which atlas is the rig's depends on the regions that it names, so it is read once without one.
	const { attachments, skins, animations } = withPoser((poser) => {
		poser.loadBinary(bytes, null);
		return poser.describe();
	});
	const needs = { regions: () => new Set(attachments.flatMap(({ regions }) => regions)) };
	const surroundings = await openSurroundings(file, needs, { atlas });
	const atlasText = atlasTextOf(surroundings);
	if (atlasText !== null) withPoser((poser) => poser.loadBinary(bytes, atlasText));
	return {
		path,
		config: surroundings.config,
		hasAtlas: atlasText !== null,
		skinNames: skins,
		animationNames: animations.map(({ name }) => name),
		leftOut: [],
		withPoser,
	};
}

function atlasTextOf({ art }: Surroundings): string | null {
	return art.kind === "atlas" ? art.atlas.text : null;
}

function guard(path: string, poser: Poser, timeout?: number): PosableRig["withPoser"] {
	return (job) => {
		try {
			// A script's timeout is the one way in which Node can stop code that never yields.
			return runInNewContext("run()", { run: () => job(poser) }, { timeout });
		} catch (error) {
			const { code, message } = error as NodeJS.ErrnoException;
			const hung = `The Spine runtime did not finish in ${BINARY_SECONDS} seconds; the file may be damaged.`;
			throw new CommandError(`${path}: ${code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? hung : message}`);
		}
	};
}
