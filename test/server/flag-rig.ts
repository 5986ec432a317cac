import { PNG } from "pngjs";

/** A rig with one mesh of four vertices and one deform timeline, a key to a line. */
export function flagRig({ keys = ['{ "offset": 2, "vertices": [1, 2] }'], header = "", mesh = "", root = "" } = {}) {
	return `{
"skeleton": { "spine": "4.2.43"${header}, "hash": "" },${root}
"bones": [{ "name": "root" }],
"slots": [{ "name": "cloth", "bone": "root", "attachment": "flag" }],
"skins": [{ "name": "default", "attachments": { "cloth": { "flag": {
	"type": "mesh",${mesh} "uvs": [0, 0, 1, 0, 1, 1, 0, 1], "triangles": [0, 1, 2, 2, 3, 0],
	"vertices": [0, 0, 9, 0, 9, 9, 0, 9], "hull": 4
} } } }],
"animations": { "wave": { "attachments": { "default": { "cloth": { "flag": { "deform": [
	${keys.join(",\n\t")}
] } } } } } }
}
`;
}

export const DEFORM = "/animations/wave/attachments/default/cloth/flag/deform";
export const OVERFLOWING_KEY = '{ "offset": 7, "vertices": [1, 2] }';
export const FLAG_ATLAS = "flag.png\nsize: 16, 8\nfilter: Linear, Linear\nflag\nbounds: 0, 0, 9, 8\n";

export function png(width = 16, height = 8) {
	return PNG.sync.write(new PNG({ width, height }));
}
