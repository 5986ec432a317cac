/** The scene of a rig that is known to be sound, with every skin and animation. */
export function sceneOf(rig) {
	const { animations = {}, ...setup } = rig;
	const played = (rig.constraints ?? []).flatMap((constraint) => constraint.animation ?? []);
	return {
		version: rig.skeleton.spine.slice(0, 3),
		setup: JSON.stringify({ ...setup, animations: Object.fromEntries(played.map((name) => [name, animations[name]])) }),
		animations: Object.entries(animations).map(([name, body]) => ({ name, json: JSON.stringify(body) })),
		skinNames: (rig.skins ?? []).map((skin) => skin.name),
		animationNames: Object.keys(animations),
		fps: 30,
		leftOut: [],
	};
}
