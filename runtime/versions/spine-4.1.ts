import * as spine from "spine-core-4.1";
import { ClassicAdapter } from "../adapters/classic-adapter";
import type { Poser } from "../poser";
import { ScenePoser } from "../scene-poser";

export function createPoser(): Poser {
	return new ScenePoser(new ClassicAdapter("4.1", spine));
}
