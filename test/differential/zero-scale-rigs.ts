import { randomFrom } from "./mutate";

const INHERITS = ["onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"];

/** A chain of bones with a setup scale of 0 somewhere, under a few constraints of any kind, order and mix. */
export function zeroScaleRig(version, seed) {
	const random = randomFrom(seed);
	const pick = (choices) => choices[Math.floor(random() * choices.length)];
	const isNewest = version === "4.3";
	const names = ["a", "b", "c", "d"];
	const chain = names.map((name, index) => ({
		name,
		parent: names[index - 1] ?? "root",
		length: 30,
		x: 30,
		rotation: pick([0, 0, 90, Math.round(random() * 360)]),
		...(random() < 0.15 && { [version < "4.2" ? "transform" : "inherit"]: pick(INHERITS) }),
	}));
	Object.assign(pick(chain.slice(0, 3)), pick([{ scaleX: 0 }, { scaleY: 0 }, { scaleX: 0, scaleY: 0 }]));

	const animations = {};
	const mix = () => pick([1, 1, 1, 0.5, 0]);
	const makers = {
		ik: (at) => ({ bones: names.slice(at, at + pick([1, 2])), target: "goal", mix: mix() }),
		transform(at) {
			const driven = ["rotate", "x", "scaleX", "scaleY"].filter(() => random() < 0.7);
			const properties = Object.fromEntries(driven.map((name) => [name, { to: { [name]: {} } }]));
			const local = random() < 0.4;
			const aim = isNewest ? { source: "goal", localTarget: local, properties } : { target: "goal", local };
			return { bones: [names[at]], ...aim, mixRotate: mix(), mixX: mix(), mixScaleX: mix() };
		},
		...(version >= "4.2" && { physics: (at) => ({ bone: names[at], rotate: 1, x: pick([0, 1]), mix: mix() }) }),
		...(isNewest && {
			slider(at, name) {
				const keys = pick([{ rotate: [{ value: 20 }] }, { scale: [{ x: 2, y: 2 }] }]);
				animations[name] = { bones: { [names[at]]: keys } };
				return { animation: name, additive: random() < 0.5, mix: mix() };
			},
		}),
	};
	const rig = {
		skeleton: { spine: version },
		bones: [{ name: "root" }, { name: "goal", parent: "root", x: 70, y: 45, rotation: 25 }, ...chain],
		animations,
	};
	for (let order = 0, count = pick([1, 2, 2, 3, 4]); order < count; order++) {
		const [type, name] = [pick(Object.keys(makers)), `turn${order}`];
		const constraint = { name, ...(isNewest ? { type } : { order }), ...makers[type](pick([0, 1, 2, 3]), name) };
		const list = isNewest ? "constraints" : type;
		rig[list] = [...(rig[list] ?? []), constraint];
	}
	return JSON.stringify(rig);
}
