import { differenceBetween, type SceneDifference, type SplitScene } from "../../core/protocol/split-scene";

/** The scenes that clients were last given of each document, from which the next can be told as differences. */
export class SentScenes {
	private readonly scenes = new WeakMap<object, readonly SplitScene[]>();
	/** A client may still hold a scene from the server before this one. */
	private readonly prefix = Math.random().toString(36).slice(2);
	private count = 0;

	/** It holds everything when `since` is unknown. The scene is kept for as long as `owner` lives, at most. */
	differenceSince(since: string | undefined, content: Omit<SplitScene, "id">, owner: object): SceneDifference {
		const kept = this.scenes.get(owner) ?? [];
		const earlier = kept.find(({ id }) => id === since);
		const scene = { ...content, id: `${this.prefix}.${++this.count}` };
		this.scenes.set(owner, [scene, ...kept.filter((it) => it !== earlier)].slice(0, MOST_KEPT));
		return differenceBetween(earlier, scene);
	}
}

/** A panel's picture, and the jobs that ask for scenes of their own in between. */
const MOST_KEPT = 6;
