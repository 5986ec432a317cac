import type { Scene, SceneResult } from "../../../core/protocol/scene";

export interface ComparedRig {
	/** For people: "HEAD", or a file's name. */
	readonly label: string;
	readonly content: Promise<SceneResult>;
}

/** Throws, for people, why there is none. */
export async function sceneOf({ label, content }: ComparedRig): Promise<Scene> {
	const rig = await content;
	if ("refusal" in rig) throw new Error(`${label}: ${rig.refusal}`);
	return rig.scene;
}
