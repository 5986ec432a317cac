import { RigDocument } from "../../../core/document/rig-document";
import { buildScene } from "../../../core/preview/scene";
import { diffRigs, loadPoser } from "../../../runtime";
import { fixtureRig } from "../fixture-rig";

export function changed(edit) {
	const rig = fixtureRig("4.2");
	edit(rig);
	return rig;
}

export function diffOf(edit) {
	return diff(fixtureRig("4.2"), changed(edit));
}

export async function diff(before, after, options?) {
	return diffRigs([await sideOf(before), await sideOf(after)], options);
}

export async function sideOf(rig) {
	const selection = { skins: rig.skins.map(({ name }) => name), animations: Object.keys(rig.animations) };
	const { scene } = buildScene(new RigDocument(JSON.stringify(rig)), selection);
	const poser = await loadPoser(scene.version);
	poser.load(scene, null);
	return { version: scene.version, scene, poser: { call: async (method, ...args) => poser[method](...args) } };
}
