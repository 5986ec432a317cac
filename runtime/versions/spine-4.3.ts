import { PosedAdapter } from "../adapters/posed-adapter";
import type { Poser } from "../poser";
import { ScenePoser } from "../scene-poser";

export function createPoser(): Poser {
	return new ScenePoser(new PosedAdapter());
}
