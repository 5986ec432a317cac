import { errorMessage } from "../../core/base/error-message";
import {
	applyDifference,
	differenceBetween,
	type SceneDifference,
	type SplitScene,
} from "../../core/protocol/split-scene";
import type { PoserWorker } from "../worker/poser-worker";

/** Passes scenes from the server on to a runtime, as differences both ways. After any failure, the next comes whole. */
export class SceneRelay {
	private received: SplitScene | undefined;
	private sent: { readonly scene: SplitScene; readonly poser: PoserWorker } | undefined;

	/** The scene from which to ask for the next difference. */
	get since(): string | undefined {
		return this.received?.id;
	}

	receive(difference: SceneDifference): SplitScene {
		const held = this.received;
		this.received = undefined;
		this.received = applyDifference(held, difference);
		return this.received;
	}

	/** Throws, for people, why the runtime could not load it. */
	async send(whole: SplitScene, atlas: string | null, poser: PoserWorker): Promise<void> {
		const scene = { ...whole, animations: whole.animations.map((it) => ({ ...it, timelines: [] })) };
		const held = this.sent?.poser === poser ? this.sent.scene : undefined;
		this.sent = undefined;
		try {
			await poser.call("loadDifference", differenceBetween(held, scene), atlas);
		} catch (error) {
			throw new Error(`The Spine ${scene.version} runtime could not load this rig. ${errorMessage(error)}`);
		}
		this.sent = { scene, poser };
	}
}
