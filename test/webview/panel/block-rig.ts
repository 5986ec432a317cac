import { PNG } from "pngjs";

export const COLORS = {
	red: [255, 0, 0],
	green: [0, 255, 0],
	blue: [0, 0, 255],
	yellow: [255, 255, 0],
} as const;

export type ColorName = keyof typeof COLORS;

/** A name that would run a script if it were ever taken for markup. */
export const MARKUP = '<img src=x onerror="window.hacked=1">';

const square = (half: number) => ({
	type: "mesh",
	uvs: [0, 1, 1, 1, 1, 0, 0, 0],
	triangles: [0, 1, 2, 2, 3, 0],
	vertices: [-half, -half, half, -half, half, half, -half, half],
	hull: 4,
});

/**
 * Squares of flat colour, so that one pixel tells what is drawn where. In the setup pose there are a red mesh at
 * (-100, 0), a green region at (100, 0), a sequence at (0, 100) and, in a skin, a hat at (0, -100).
 */
export function blockRig(version = "4.2.43") {
	return {
		skeleton: { spine: version },
		bones: [
			{ name: "root" },
			{ name: "pole", parent: "root", x: -100 },
			{ name: "cart", parent: "root", x: 100, length: 60 },
		],
		slots: [
			{ name: "cloth", bone: "pole", attachment: "flag" },
			{ name: "box", bone: "cart", attachment: "green" },
			{ name: "lamp", bone: "root", attachment: "light" },
			{ name: "head", bone: "root", attachment: "hat" },
		],
		skins: [
			{
				name: "default",
				attachments: {
					cloth: { flag: { ...square(20), path: "red" } },
					box: { green: { width: 40, height: 40 }, blue: { width: 40, height: 40 } },
					lamp: { light: { y: 100, width: 40, height: 40, sequence: { count: 2, digits: 1 } } },
				},
			},
			{ name: "sunny", attachments: { head: { hat: { path: "yellow", y: -100, width: 40, height: 40 } } } },
			{ name: "rainy", attachments: { box: { green: { path: "blue", width: 40, height: 40 } } } },
		],
		events: { bump: { int: 1 } },
		animations: {
			wave: {
				slots: { cloth: { attachment: [{ time: 0.8 }] } },
				attachments: {
					default: {
						cloth: {
							flag: {
								deform: [
									{},
									{ time: 0.5, offset: 2, vertices: [40, 0, 41, 0] },
									{ time: 1, offset: 4, vertices: [0, 50, 0, 51] },
								],
							},
						},
						lamp: { light: { sequence: [{}, { time: 0.2333, index: 1 }] } },
					},
				},
			},
			roll: {
				bones: { cart: { translate: [{}, { time: 1, y: 100 }] } },
				events: [{ time: 0.25, name: "bump", int: 7, string: MARKUP }],
			},
			push: { bones: { cart: { translate: [{ x: 60 }, { time: 1, x: 60 }] } } },
			[MARKUP]: { bones: { pole: { rotate: [{}, { time: 1, value: 10 }] } } },
		},
	};
}

const REGIONS = ["red", "green", "blue", "yellow", "light1", "light2", "spare"];
const REGION_COLORS: ColorName[] = ["red", "green", "blue", "yellow", "yellow", "blue", "red"];

export function blockAtlas(page = "rig.png"): string {
	const regions = REGIONS.map((name, index) => `${name}\nbounds: ${index * 8}, 0, 8, 8\n`);
	return `${page}\nsize: ${REGIONS.length * 8}, 8\nfilter: Nearest, Nearest\n${regions.join("")}`;
}

/** Stripes 8 pixels wide. */
export function stripes(colors = REGION_COLORS, alpha = 255): Buffer {
	const image = new PNG({ width: colors.length * 8, height: 8 });
	for (let pixel = 0; pixel < image.width * image.height; pixel++) {
		image.data.set([...COLORS[colors[(pixel % image.width) >> 3]], alpha], pixel * 4);
	}
	return PNG.sync.write(image);
}

export function blockFiles(rig: object = blockRig()): Record<string, string | Uint8Array> {
	return { "rig.json": JSON.stringify(rig, null, "\t"), "rig.atlas": blockAtlas(), "rig.png": stripes() };
}
