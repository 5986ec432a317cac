/** A seeded hand edit: other numbers in about half of the deform keys and in some bone keys, and a copied animation. */
export function handEdited(text: string, seed: number) {
	let state = seed + 1;
	const random = () => {
		state = (state * 48271) % 2147483647;
		return state / 2147483647;
	};
	return changed(text, (rig) => {
		for (const key of deformTimelines(rig).flat()) {
			if (key.vertices && random() < 0.5) key.vertices = key.vertices.map((it) => Math.round(it * 60 + 300) / 100);
		}
		const animations = Object.values(rig.animations ?? {});
		for (const { translate = [] } of animations.flatMap(({ bones = {} }) => Object.values(bones))) {
			if (translate.length > 0 && random() < 0.2) translate[0].x = (translate[0].x ?? 0) + 1;
		}
		if (animations.length > 0) rig.animations["by hand"] = animations[seed % animations.length];
	});
}

/** A rig's text after a change to its data, as `JSON.stringify` lays it out with tabs, or minified if it was. */
export function changed(text: string, change: (rig) => unknown) {
	const rig = JSON.parse(text);
	change(rig);
	return JSON.stringify(rig, null, text.includes("\n") ? "\t" : undefined);
}

/** Every deform timeline's keys. */
function deformTimelines(rig) {
	return Object.values(rig.animations ?? {})
		.flatMap((animation) => Object.values(animation.attachments ?? animation.deform ?? {}))
		.flatMap(Object.values)
		.flatMap(Object.values)
		.map((timelines) => (Array.isArray(timelines) ? timelines : timelines.deform))
		.filter(Boolean);
}
