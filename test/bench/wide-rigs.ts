import { smallRig } from "../support/small-rig";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (count, make, stem = "part") =>
	Object.fromEntries(many(count, (index) => [`${stem}${index}`, make(index)]));
const listed = (count, make) => many(count, (index) => ({ name: `part${index}`, ...make(index) }));
const thereAndBack = (change) => [{}, { time: 0.5, ...change }, { time: 1 }];

const TURN = { rotate: thereAndBack({ value: 10 }) };
const DEFORM = { deform: thereAndBack({ offset: 2, vertices: [4, 9] }) };
const REGION = { width: 20, height: 20 };
const MESH = smallRig().skins[0].attachments.cloth.flag;

const addBones = (rig, count, make = (_) => ({})) => {
	rig.bones = rig.bones.concat(listed(count, (index) => ({ parent: "root", x: 1, length: 10, ...make(index) })));
};
const addSlots = (rig, count, attachment) => {
	rig.slots = rig.slots.concat(listed(count, () => ({ bone: "pole", attachment: "art" })));
	const attachments = named(count, (index) => ({ art: attachment(index) }));
	Object.assign(rig.skins[0].attachments, attachments);
};
const constraints = (kind, settings, timelines) => (rig, count) => {
	addBones(rig, count);
	const added = listed(count, (index) => ({ order: index + 1, ...settings(`part${index}`) }));
	rig[kind] = (rig[kind] ?? []).concat(added);
	rig.animations.wave[kind] = named(count, () => timelines);
};
const ring = (count) =>
	many(count, (index) => [Math.cos, Math.sin].map((axis) => Number(axis((2 * Math.PI * index) / count).toFixed(6))));

/** Each makes the small rig wide in one way, as a script might. The animation "wave" keys what it adds. */
const WIDENINGS = {
	bones(rig, count) {
		addBones(rig, count);
		rig.animations.wave.bones = named(count, () => TURN);
	},
	"bones in a chain"(rig, count) {
		addBones(rig, count, (index) => ({ parent: index === 0 ? "root" : `part${index - 1}` }));
		rig.animations.wave.bones = named(count, () => TURN);
	},
	"bones of a skin"(rig, count) {
		addBones(rig, count, () => ({ skin: true }));
		rig.skins[1].bones = ["hat", ...many(count, (index) => `part${index}`)];
	},
	slots(rig, count) {
		addSlots(rig, count, () => REGION);
		rig.animations.wave.slots = named(count, () => ({ attachment: [{ name: "art" }, { time: 0.5 }] }));
	},
	meshes(rig, count) {
		addSlots(rig, count, () => MESH);
		rig.animations.wave.attachments = { default: named(count, () => ({ art: DEFORM })) };
	},
	clips(rig, count) {
		const square = { type: "clipping", vertexCount: 4, vertices: MESH.vertices };
		addSlots(rig, count, (index) => (index % 2 ? MESH : { ...square, end: `part${index + 1}` }));
	},
	"attachments of a slot"(rig, count) {
		Object.assign(
			rig.skins[0].attachments.cloth,
			named(count, () => MESH),
		);
		const attachment = many(count, (index) => ({ time: index / count, name: `part${index}` }));
		rig.animations.wave = {
			slots: { cloth: { attachment } },
			attachments: { default: { cloth: named(count, () => DEFORM) } },
		};
	},
	"skins with a mesh"(rig, count) {
		rig.skins = rig.skins.concat(listed(count, () => ({ attachments: { cloth: { flag: MESH } } })));
		rig.animations.wave.attachments = named(count, () => ({ cloth: { flag: DEFORM } }));
	},
	"skins with a link"(rig, count) {
		const flag = { type: "linkedmesh", skin: "default", parent: "flag" };
		rig.skins = rig.skins.concat(listed(count, () => ({ attachments: { cloth: { flag } } })));
		rig.animations.wave.attachments = { default: { cloth: { flag: DEFORM } } };
	},
	"skins with a bone"(rig, count) {
		addBones(rig, count, () => ({ skin: true }));
		rig.skins = rig.skins.concat(listed(count, (index) => ({ bones: [`part${index}`] })));
	},
	"skins with a slot"(rig, count) {
		rig.slots = rig.slots.concat(listed(count, () => ({ bone: "pole", attachment: "art" })));
		rig.skins = rig.skins.concat(listed(count, (index) => ({ attachments: { [`part${index}`]: { art: MESH } } })));
		rig.animations.wave.attachments = named(count, (index) => ({ [`part${index}`]: { art: DEFORM } }));
	},
	"skins with a constraint"(rig, count) {
		constraints("ik", (bone) => ({ bones: [bone], target: "goal", skin: true }), [{ mix: 0.5 }])(rig, count);
		rig.skins = rig.skins.concat(listed(count, (index) => ({ ik: [`part${index}`] })));
	},
	sequences(rig, count) {
		addSlots(rig, count, () => ({ ...REGION, sequence: { count: 2 } }));
		const sequence = [{ mode: "loop", delay: 0.1 }, { time: 1 }];
		rig.animations.wave.attachments = { default: named(count, () => ({ art: { sequence } })) };
	},
	animations(rig, count) {
		const animation = { bones: { pole: TURN }, attachments: { default: { cloth: { flag: DEFORM } } } };
		rig.animations = { ...rig.animations, wave: animation, ...named(count, () => animation) };
	},
	"animations of a bone each"(rig, count) {
		addBones(rig, count);
		rig.animations = { ...rig.animations, ...named(count, (index) => ({ bones: { [`part${index}`]: TURN } })) };
	},
	"animations of a skin each"(rig, count) {
		rig.skins = rig.skins.concat(listed(count, () => ({ attachments: { cloth: { flag: MESH } } })));
		const animation = (index) => ({ attachments: { [`part${index}`]: { cloth: { flag: DEFORM } } } });
		rig.animations = { ...rig.animations, ...named(count, animation) };
	},
	"animations of a slot each"(rig, count) {
		addSlots(rig, count, () => MESH);
		const animation = (index) => ({
			slots: { [`part${index}`]: { attachment: [{ name: "art" }, { time: 1 }] } },
			attachments: { default: { [`part${index}`]: { art: DEFORM } } },
		});
		rig.animations = { ...rig.animations, ...named(count, animation) };
	},
	events(rig, count) {
		rig.events = named(count, () => ({}));
		rig.animations.wave.events = many(count, (index) => ({ time: index / count, name: `part${index}` }));
	},
	"IK constraints": constraints("ik", (bone) => ({ bones: [bone], target: "goal" }), thereAndBack({ mix: 0.5 })),
	"transform constraints": constraints(
		"transform",
		(bone) => ({ bones: [bone], target: "goal" }),
		thereAndBack({ mixRotate: 0.5 }),
	),
	"path constraints": constraints("path", (bone) => ({ bones: [bone], target: "track" }), {
		position: thereAndBack({ value: 0.5 }),
	}),
	"physics constraints": constraints("physics", (bone) => ({ bone, rotate: 1 }), { wind: thereAndBack({ value: 1 }) }),
	"offsets of a draw order key"(rig, count) {
		addSlots(rig, count, () => REGION);
		const offsets = many(count, (index) => ({ slot: `part${index}`, offset: count - 1 - 2 * index }));
		rig.animations.wave.drawOrder = [{ offsets }];
	},
	"draw order keys"(rig, count) {
		addSlots(rig, count, () => REGION);
		const key = (index) => ({ time: index / count, offsets: [{ slot: `part${index}`, offset: -1 }] });
		rig.animations.wave.drawOrder = many(count, key);
	},
	"bones that a mesh is bound to"(rig, count) {
		addBones(rig, count);
		addSlots(rig, count, (index) => ({
			...MESH,
			vertices: many(4, (at) => [1, 5 + index, at % 2, at >> 1, 1]).flat(),
		}));
		rig.animations.wave.bones = named(count, () => TURN);
		rig.animations.wave.attachments = { default: named(count, () => ({ art: DEFORM })) };
	},
	"vertices of a mesh"(rig, count) {
		const points = ring(count);
		rig.skins[0].attachments.cloth.sail = {
			type: "mesh",
			hull: count,
			uvs: points.flat().map((value) => (value + 1) / 2),
			triangles: many(count - 2, (index) => [0, index + 1, index + 2]).flat(),
			vertices: points.flatMap(([x, y]) => [1, 1, x * 1000, y * 1000, 1]),
		};
		const deform = thereAndBack({ vertices: many(2 * count, () => 1) });
		rig.animations.wave.attachments = { default: { cloth: { sail: { deform } } } };
	},
	"vertices of a clip"(rig, count) {
		const vertices = ring(count).flatMap(([x, y]) => [x * 1000, y * 1000]);
		addSlots(rig, 1, () => ({ type: "clipping", vertexCount: count, vertices }));
	},
};

/** The same, with a problem in each part. */
const FAULTY_WIDENINGS = {
	"unknown bones"(rig, count) {
		addBones(rig, count);
		rig.animations.wave.bones = named(count, () => TURN, "pert");
	},
	"unknown slots"(rig, count) {
		addSlots(rig, count, () => REGION);
		rig.animations.wave.slots = named(count, () => ({ attachment: [{}] }), "pert");
	},
	"unknown attachments"(rig, count) {
		WIDENINGS["attachments of a slot"](rig, count);
		rig.animations.wave.attachments.default.cloth = named(count, () => DEFORM, "pert");
	},
	"unknown skins"(rig, count) {
		WIDENINGS["skins with a mesh"](rig, count);
		rig.animations.wave.attachments = named(count, () => ({ cloth: { flag: DEFORM } }), "pert");
	},
	"animations with a fault"(rig, count) {
		rig.animations = { ...rig.animations, ...named(count, () => ({ bones: { pole: TURN, pale: TURN } })) };
	},
	"skins with a fault"(rig, count) {
		const flag = { type: "linkedmesh", skin: "default", parent: "flog" };
		rig.skins = rig.skins.concat(listed(count, () => ({ attachments: { cloth: { flag } } })));
	},
	"meshes that are never shown"(rig, count) {
		WIDENINGS["attachments of a slot"](rig, count);
		delete rig.animations.wave.slots;
	},
	"parents declared later"(rig, count) {
		addBones(rig, count, (index) => ({ parent: index === count - 1 ? "root" : `part${index + 1}` }));
	},
	"bones of one name"(rig, count) {
		addBones(rig, count, () => ({ name: "twin" }));
	},
};

export const WIDE_RIGS = Object.entries({ ...WIDENINGS, ...FAULTY_WIDENINGS }).map(([name, widen]) => ({
	name,
	isFaulty: name in FAULTY_WIDENINGS,
	make(count) {
		const rig = smallRig();
		widen(rig, count);
		return JSON.stringify(rig, null, "\t");
	},
}));
