import { type RigAnalysis, sceneOf } from "../../core";
import { errorMessage } from "../../core/base/error-message";
import { MOST_LEFT_OUT_LISTED, type Scene, type SceneSelection } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import { type DiffSide, loadPoser, type Poser } from "../../runtime";
import { InputError } from "./input-error";

/** A rig in the runtime of its version. */
export interface PosableRig {
	/** As reports and messages name it. */
	readonly path: string;
	readonly version: RuntimeVersion;
	readonly scene: Scene;
	readonly skinNames: readonly string[];
	readonly animationNames: readonly string[];
	/** One line for each reason why the pose may not be what the file holds. */
	readonly notes: readonly string[];
	/** Whatever goes wrong in the runtime comes out as an InputError. */
	withPoser<T>(job: (poser: Poser) => T): T;
	/** Loads the rig, with the text of an atlas or with none. Call it before the first pose. */
	useAtlas(atlas: string | null): void;
}

/** Only what the rules say cannot break a runtime is loaded: the selection, or else everything. */
export async function posableJson(path: string, rig: RigAnalysis, selection?: SceneSelection): Promise<PosableRig> {
	const result = sceneOf(rig, selection);
	if ("refusal" in result) throw new InputError(`${path}: ${result.refusal}`);
	const { scene } = result;
	const withPoser = guard(path, await loadPoser(scene.version));
	return {
		path,
		version: scene.version,
		scene,
		skinNames: scene.skinNames,
		animationNames: scene.animationNames,
		notes: [...(scene.versionNotice ? [scene.versionNotice] : []), ...describeLeftOut(scene)],
		withPoser,
		useAtlas: (atlas) => withPoser((poser) => poser.load(scene, atlas)),
	};
}

function guard(path: string, poser: Poser): PosableRig["withPoser"] {
	return (job) => {
		try {
			return job(poser);
		} catch (error) {
			throw new InputError(`${path}: ${errorMessage(error)}`);
		}
	};
}

export function diffSideOf({ version, scene, withPoser }: PosableRig): DiffSide {
	const call: DiffSide["poser"]["call"] = async (method, ...args) =>
		withPoser((poser) => Reflect.apply(poser[method], poser, args));
	return { version, scene, poser: { call } };
}

function describeLeftOut({ leftOut }: Scene): string[] {
	const lines = leftOut.map(({ what, why, pointer }) => `left out ${what} (${pointer}): ${why}`);
	return lines.length < MOST_LEFT_OUT_LISTED ? lines : [...lines, "more may have been left out; run rigscope check"];
}
