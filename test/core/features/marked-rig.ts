import { RigDocument } from "../../../core/document/rig-document";

/** A rig's text with a `‸` where the cursor is. */
export function marked(source: string) {
	const text = source.replace("‸", "");
	const document = new RigDocument(text);
	return {
		text,
		document,
		rig: document.rig,
		at: source.indexOf("‸"),
		all: { start: 0, end: text.length },
		textOf: ({ start, end }) => text.slice(start, end),
		pointerOf: ({ start }) => document.json.nodeAt(start).pointer,
	};
}

/** `source`, with the cursor where the one in `landmark` is. */
export function pointAt(source: string, landmark: string) {
	const plain = landmark.replace("‸", "");
	if (!source.includes(plain)) throw new Error(`The rig has no ${plain}`);
	return marked(source.replace(plain, () => landmark));
}

/** "head" is a bone, a slot and an attachment. The cape's vertex 1 has two bones, which point different ways. */
export const KNIGHT = `{
"skeleton": { "hash": "", "spine": "4.2.40" },
"bones": [
	{ "name": "root" },
	{ "name": "head", "parent": "root", "rotation": 90, "color": "FF0000FF" }
],
"slots": [
	{ "name": "head", "bone": "head", "dark": "102030", "attachment": "head" },
	{ "name": "back", "bone": "root", "attachment": "cape" }
],
"ik": [
	{
		"name": "aim",
		"bones": [ "head" ],
		"target": "root"
	}
],
"skins": [
	{
		"name": "default",
		"attachments": {
			"head": {
				"head": { "width": 8, "height": 8 },
				"fire": {
					"width": 8,
					"height": 8,
					"sequence": { "count": 4 }
				}
			},
			"back": {
				"cape": {
					"type": "mesh",
					"uvs": [ 0, 0, 1, 0, 0.5, 1 ],
					"triangles": [ 0, 1, 2 ],
					"vertices": [ 1, 0, 0, 0, 1, 2, 0, 10, 0, 0.25, 1, 0, -10, 0.75, 1, 1, 7, 7, 1 ],
					"hull": 3,
					"edges": [ 0, 2, 2, 4 ]
				}
			}
		}
	},
	{
		"name": "gold",
		"attachments": {
			"head": {
				"head": { "path": "gold-head", "width": 8, "height": 8 }
			},
			"back": {
				"cape": { "type": "linkedmesh", "parent": "cape", "timelines": false }
			}
		}
	}
],
"events": {
	"clang": {}
},
"animations": {
	"wave": {
		"slots": {
			"head": {
				"attachment": [
					{ "name": "fire" },
					{ "time": 2, "name": "head" }
				]
			}
		},
		"bones": {
			"head": {
				"translate": [
					{
						"curve": [ 0.1, 0, 0.4, 5, 0.2, 1, 0.3, 6 ]
					},
					{ "time": 0.5, "x": 5, "y": 6 }
				]
			}
		},
		"attachments": {
			"default": {
				"head": {
					"fire": {
						"sequence": [
							{ "mode": "loop", "delay": 0.1 },
							{ "time": 0.6, "mode": "pingpong", "index": 2 },
							{ "time": 1, "mode": "once", "index": 1 }
						]
					}
				},
				"back": {
					"cape": {
						"deform": [
							{},
							{
								"time": 1,
								"offset": 2,
								"vertices": [ 3, 4, 4, -3, 0, 2 ]
							}
						]
					}
				}
			},
			"gold": {
				"back": {
					"cape": {
						"deform": [
							{
								"offset": 5,
								"vertices": [ 8 ]
							}
						]
					}
				}
			}
		},
		"events": [
			{ "name": "clang" }
		]
	}
}
}`;
