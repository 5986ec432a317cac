import { pointerSegments } from "../../core/base/pointer";
import { insertChildren, replaceValue, setMember } from "../../core/json/edits";
import { JsonDocument } from "../../core/json/json-document";
import { applyEdits } from "../../core/text/apply-edits";

const QUAD = { type: "mesh", uvs: [0, 1, 1, 1, 1, 0, 0, 0], triangles: [0, 1, 2, 2, 3, 0] };

/** A valid rig with a little of everything, as data. core/rules/example-places.ts names places in it. */
export function smallRig(version = "4.2") {
	const isNewest = version === "4.3";
	const hasSequences = version >= "4.1";
	const aim = { name: "aim", bones: ["pole", "tip"], target: "goal" };
	const knob = { type: "slider", name: "knob", animation: "rest", bone: "goal", property: "x" };
	const deform = [{ time: 0.5, offset: 2, vertices: [4, 9] }];
	return {
		skeleton: { hash: "", spine: `${version}.43` },
		bones: [
			{ name: "root" },
			{ name: "pole", parent: "root", length: 60 },
			{ name: "tip", parent: "pole", length: 40, x: 60 },
			{ name: "goal", parent: "root", y: 90 },
			{ name: "hat", parent: "root", skin: true },
		],
		slots: [
			{ name: "cloth", bone: "pole", attachment: "flag" },
			{ name: "fx", bone: "tip", attachment: "spark" },
			{ name: "track", bone: "root", attachment: "rail" },
		],
		...(isNewest ? { constraints: [{ type: "ik", ...aim }, knob] } : { ik: [aim] }),
		skins: [
			{
				name: "default",
				attachments: {
					cloth: {
						flag: { ...QUAD, vertices: [0, -20, 100, -20, 100, 20, 0, 20] },
						sail: {
							...QUAD,
							vertices: [
								[1, 1, 0, -20, 1],
								[2, 1, 100, -20, 0.5, 2, 40, -20, 0.5],
								[2, 1, 100, 20, 0.5, 2, 40, 20, 0.5],
								[1, 1, 0, 20, 1],
							].flat(),
						},
						torn: { type: "linkedmesh", [isNewest ? "source" : "parent"]: "flag" },
					},
					fx: { spark: { width: 20, height: 20, ...(hasSequences && { sequence: { count: 4 } }) } },
					track: {
						rail: {
							type: "path",
							vertexCount: 6,
							lengths: [90, 180],
							vertices: [0, 0, 0, 0, 30, 0, 60, 0, 90, 0, 90, 0],
						},
					},
				},
			},
			{ name: "winter", bones: ["hat"], ...(version === "3.8" && { attachments: {} }) },
		],
		events: { clap: {} },
		animations: {
			wave: {},
			rest: hasSequences
				? { attachments: { default: { cloth: { flag: { deform } } } } }
				: { deform: { default: { cloth: { flag: deform } } } },
		},
	};
}

/** A change that has the animation "wave" show another attachment in the slot "cloth". */
export const showing = (name) => ({ "/animations/wave/slots/cloth/attachment": [{ name }] });

/** Changes that make it an export with a skin placeholder "sword", which the editor's user left empty. */
export const EMPTY_PLACEHOLDER = {
	"/skeleton/hash": '"AAAAAAAAAAE"',
	"/slots/3": { name: "hand", bone: "tip", attachment: "sword" },
	"/animations/wave/slots/hand/attachment": [{ name: "sword" }],
};

/** The small rig's text with JSON put at some pointers. What is missing on the way to each is made. */
export function smallRigWith(changes, version = "4.2") {
	const text = JSON.stringify(smallRig(version), null, "\t");
	return Object.entries(changes).reduce((current, [pointer, json]) => put(current, pointer, json), text);
}

function put(text, pointer, value) {
	const json = typeof value === "string" ? value : JSON.stringify(value);
	const segments = pointerSegments(pointer);
	let node = new JsonDocument(text).root;
	for (const [depth, segment] of segments.entries()) {
		const child = node.kind === "array" ? node.item(Number(segment)) : node.member(segment);
		if (!child) {
			const wrap = (inner, name) => (/^\d+$/.test(name) ? `[ ${inner} ]` : `{ ${JSON.stringify(name)}: ${inner} }`);
			const rest = segments.slice(depth + 1).reduceRight(wrap, json);
			return applyEdits(text, [node.kind === "array" ? insertChildren(node, [rest]) : setMember(node, segment, rest)]);
		}
		node = child;
	}
	return applyEdits(text, [replaceValue(node, json)]);
}
