import { existsSync, readFileSync } from "node:fs";
import { insertChildren } from "../../core/json/edits";
import { JsonDocument } from "../../core/json/json-document";
import { applyEdits } from "../../core/text/apply-edits";
import { inProject } from "../../scripts/project-root";

/** Real exports where they are at hand, and otherwise our own sample. */
export function sourceRigs(version = "4.2", names = ["raptor", "goblins"]) {
	const corpus = inProject(`../shared/corpus/${version}`);
	const bases = existsSync(corpus)
		? Object.fromEntries(names.map((name) => [name, [`${corpus}/${name}/${name}`, "-pro"]]))
		: { fox: [inProject("examples/lantern-fox/lantern-fox"), ""] };
	return Object.entries(bases).map(([name, [base, edition]]) => ({
		name,
		text: readFileSync(`${base}${edition}.json`, "utf8"),
		atlas: readFileSync(`${base}.atlas`, "utf8"),
	}));
}

/** Repeats a rig's animations, and its skins other than the default one, under new names, in its own layout. */
export function grown(text, megabytes) {
	const { root } = new JsonDocument(text);
	const [skins, animations] = [root.member("skins"), root.member("animations")];
	const otherSkins = skins.items().filter((skin) => skin.member("name").string !== "default");
	const copies = { skins: [], animations: [] };
	for (let round = 1, size = text.length; size < megabytes * 1e6; round++) {
		const newSkins = otherSkins.map((skin) => skin.text.replace(/("name": ?"[^"]*)"/, `$1~${round}"`));
		const newAnimations = animations.members().map((animation) => `"${animation.name}~${round}": ${animation.text}`);
		copies.skins.push(...newSkins);
		copies.animations.push(...newAnimations);
		size += [...newSkins, ...newAnimations].reduce((sum, copy) => sum + copy.length, 0);
	}
	const edits = [insertChildren(animations, copies.animations)];
	return flat(applyEdits(text, copies.skins.length > 0 ? [...edits, insertChildren(skins, copies.skins)] : edits));
}

/** The rig with just its longest animation, whose bone timelines repeat in time until it has that size. */
export function withOneLongAnimation(text, megabytes) {
	const rig = JSON.parse(text);
	const sizeOf = (value) => JSON.stringify(value).length;
	const [longest] = Object.values(rig.animations).sort((a, b) => sizeOf(b) - sizeOf(a));
	const rounds = Math.ceil((megabytes * 1e6) / sizeOf(longest.bones));
	const PERIOD = 10;
	const later = (time, round) => Number((time + round * PERIOD).toFixed(4));
	const shifted = (key, round) => ({
		...key,
		time: later(key.time ?? 0, round),
		curve: Array.isArray(key.curve)
			? key.curve.map((value, index) => (index % 2 ? value : later(value, round)))
			: key.curve,
	});
	for (const timelines of Object.values(longest.bones)) {
		for (const [name, keys] of Object.entries(timelines)) {
			timelines[name] = Array.from({ length: rounds }, (_, round) => keys.map((key) => shifted(key, round))).flat();
		}
	}
	return flat(JSON.stringify({ ...rig, animations: { long: longest } }));
}

/** The rig with one animation, nearly all of which is the deform keys of its largest unweighted mesh. */
export function withOneLongDeform(text, megabytes) {
	const rig = JSON.parse(text);
	const meshes = Object.entries(rig.skins[0].attachments).flatMap(([slot, attachments]) =>
		Object.entries(attachments).flatMap(([key, { uvs, vertices }]) =>
			uvs && uvs.length === vertices.length ? { slot, key, length: uvs.length } : [],
		),
	);
	const [{ slot, key, length }] = meshes.sort((a, b) => b.length - a.length);
	const deform = Array.from({ length: (megabytes * 1e6) / (length * 8.4) }, (_, frame) => ({
		time: Number((frame / 30).toFixed(4)),
		vertices: Array.from({ length }, (_, at) => Number((5 * Math.sin(frame / 9 + at / 50)).toFixed(5))),
	}));
	const [angle, group, timelines] = rig.skeleton.spine.startsWith("3.8")
		? ["angle", "deform", deform]
		: ["value", "attachments", { deform }];
	const long = {
		bones: { [rig.bones[1].name]: { rotate: [{ [angle]: 1 }, { time: 1, [angle]: 5 }] } },
		[group]: { [rig.skins[0].name]: { [slot]: { [key]: timelines } } },
	};
	return flat(JSON.stringify({ ...rig, animations: { long } }));
}

/** The rig with 2,000 more bones, and one animation that has two timelines for each. */
export function withManyTimelines(text, megabytes) {
	const rig = JSON.parse(text);
	const added = Array.from({ length: 2000 }, (_, at) => ({ name: `extra${at}`, parent: rig.bones[0].name, x: at + 1 }));
	const keys = (field, phase) =>
		Array.from({ length: (megabytes * 1e6) / added.length / 2 / 29 }, (_, frame) => ({
			time: Number((frame / 30).toFixed(4)),
			[field]: Number((20 * Math.sin(frame / 9 + phase)).toFixed(3)),
		}));
	const bones = Object.fromEntries(
		added.map(({ name, x }) => [name, { rotate: keys("value", x), translate: keys("x", x) }]),
	);
	return flat(JSON.stringify({ ...rig, bones: [...rig.bones, ...added], animations: { long: { bones } } }));
}

export function minified(text) {
	return flat(JSON.stringify(JSON.parse(text)));
}

/** As a file read from disk is: one piece of memory. */
function flat(text) {
	return Buffer.from(text).toString();
}
