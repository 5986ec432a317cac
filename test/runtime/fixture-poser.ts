import { loadPoser } from "../../runtime/load-poser";
import { fixtureAtlas } from "./fixture-rig";
import { sceneOf } from "./scene-of";

export async function poserOf(rig, atlas: string | null = fixtureAtlas()) {
	const scene = sceneOf(rig);
	const poser = await loadPoser(scene.version);
	poser.load(scene, atlas);
	return poser;
}

export function slotOf({ frame }, name: string) {
	return frame.slots.find((slot) => slot.name === name);
}
