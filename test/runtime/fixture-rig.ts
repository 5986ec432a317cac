/** Two pages of 64 by 64, with a trimmed region and a rotated one. */
export function fixtureAtlas({ pma = false, filter = "Linear, Linear" } = {}) {
	const page = (name) => `${name}\nsize: 64, 64\nfilter: ${filter}\npma: ${pma}`;
	return `${page("one.png")}
plate
bounds: 0, 0, 32, 32
flag
bounds: 32, 0, 24, 32
rotate: 90
badge
bounds: 0, 32, 20, 20
offsets: 2, 4, 32, 32

${page("two.png")}
spark01
bounds: 0, 0, 32, 32
spark02
bounds: 32, 0, 32, 32
spark03
bounds: 0, 32, 32, 32
`;
}

/** One rig in each version's syntax, with every kind of attachment and every blend mode. */
export function fixtureRig(version) {
	const square = (path, x, y, size = 60) => ({ path, x, y, width: size, height: size });
	const spark = version === "4.0" ? { path: "spark01" } : { path: "spark", sequence: { count: 3, digits: 2 } };
	const flag = {
		type: "mesh",
		uvs: [0, 1, 1, 1, 1, 0, 0, 0],
		triangles: [0, 1, 2, 2, 3, 0],
		vertices: [0, -20, 80, -20, 80, 20, 0, 20],
		hull: 4,
	};
	const weighted = [1, 0, 0, 0, 1, 2, 0, 50, 0, 0.25, 1, 50, 0, 0.75, 1, 1, 0, 50, 1];
	const deform = [{}, { time: 1, offset: 2, vertices: [20, 10] }];
	const blends = ["additive", "multiply", "screen"];
	return {
		skeleton: { spine: `${version}.00` },
		bones: [
			{ name: "root" },
			{ name: "arm", parent: "root", length: 40 },
			{ name: "tip", parent: "arm", x: 40, length: 30 },
		],
		slots: [
			{ name: "plate", bone: "root", attachment: "plate" },
			{ name: "mask", bone: "root", attachment: "mask" },
			{ name: "cloth", bone: "arm", attachment: "flag", color: "ff8040c0", dark: "204080" },
			{ name: "spark", bone: "tip", attachment: "spark" },
			...blends.map((blend) => ({ name: blend, bone: "root", attachment: "glow", blend, color: "c0ffe0b0" })),
			{ name: "badge", bone: "root" },
			...["hit", "rail", "muzzle"].map((name) => ({ name, bone: "arm", attachment: name })),
		],
		skins: [
			{
				name: "default",
				attachments: {
					plate: { plate: square("plate", 0, 0, 160) },
					mask: { mask: { type: "clipping", end: "cloth", vertexCount: 4, vertices: [0, -60, 60, 0, 0, 60, 20, 0] } },
					cloth: { flag, patch: { ...square("badge", 30, 0), name: "a patch" } },
					spark: { spark: { ...spark, width: 30, height: 30 } },
					...Object.fromEntries(blends.map((blend, at) => [blend, { glow: square("badge", at * 70 - 70, -70) }])),
					hit: { hit: { type: "boundingbox", vertexCount: 3, vertices: weighted } },
					rail: {
						rail: { type: "path", closed: true, lengths: [9, 18], vertexCount: 6, vertices: [...Array(12).keys()] },
					},
					muzzle: { muzzle: { type: "point", x: 10, rotation: 90 } },
				},
			},
			{ name: "red", attachments: { plate: { plate: { ...square("plate", 0, 0), name: "red plate" } } } },
			{
				name: "blue",
				attachments: {
					plate: { plate: { ...square("plate", 0, 0), name: "blue plate" } },
					spark: { spark: { ...square("badge", 0, 0), name: "blue spark" } },
				},
			},
		],
		events: { clang: { int: 3, string: "soft", audio: "clang.ogg" } },
		animations: {
			wave: {
				bones: { arm: { rotate: [{}, { time: 1, value: 90 }] } },
				slots: { cloth: { attachment: [{ time: 0.7, name: "patch" }] } },
				...(version === "4.0"
					? { deform: { default: { cloth: { flag: deform } } } }
					: {
							attachments: {
								default: {
									cloth: { flag: { deform } },
									spark: { spark: { sequence: [{ mode: "loop", delay: 0.1 }] } },
								},
							},
						}),
			},
			fade: {
				slots: { cloth: { alpha: [{ value: 1 }, { time: 1, value: 0 }] } },
				drawOrder: [{ time: 0.5, offsets: [{ slot: "plate", offset: 4 }] }],
			},
			swing: {
				bones: {
					arm: {
						rotate: [{ value: -100 }, { time: 0.5, value: -200 }],
						translate: [{}, { time: 0.25, x: 60, y: 20 }, { time: 0.5 }],
					},
				},
				events: [{ name: "clang" }, { time: 0.2333, name: "clang", int: 7, float: 1.5, volume: 0.5, balance: -1 }],
			},
		},
	};
}
