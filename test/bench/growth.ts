import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { binary, RigAnalysis } from "../../core";
import { inProject } from "../../scripts/project-root";
import { changed, handEdited } from "../support/hand-edited";
import { newExport } from "../support/new-export";
import { grown, minified, sourceRigs, withOneLongAnimation } from "./grown-rigs";
import { timeOfCommand } from "./measure";

/** Each command as a whole process under a heap of 512 MB, once at 2 MB and once at 20 MB. */
export function growthRows(folder) {
	const [small, large] = [2, 20].map((megabytes) => commandsIn(join(folder, `${megabytes} MB`), megabytes));
	// `COMMANDS=convert` runs only the commands whose names match.
	const wanted = new RegExp(process.env.COMMANDS ?? "");
	return Object.keys(small)
		.filter((command) => wanted.test(command))
		.map((command) => {
			const [before, after] = [timeOfCommand(small[command]()), timeOfCommand(large[command]())];
			return { command, "2 MB, ms": before, "20 MB, times that": after / before };
		});
}

const OLD_RIG = inProject("../shared/versions/3.6/spineboy/spineboy-pro.json");

/** The arguments of each command, and an input that gives it much to do. A file is written when first named. */
export function commandsIn(folder, megabytes) {
	const [first, last = first] = sourceRigs();
	const file = (name, make) => () => {
		const path = join(folder, name);
		if (existsSync(path)) return path;
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, make());
		return path;
	};
	const read = (input) => readFileSync(input(), "utf8");
	const animations = file("animations.json", () => grown(first.text, megabytes));
	const skins = file("skins.json", () => grown(last.text, megabytes));
	const outfits = file("outfits.json", () => grown(sourceRigs("4.2", ["mix-and-match"])[0].text, megabytes));
	const movedSkins = file("moved.json", () =>
		minified(changed(read(skins), (rig) => Object.assign(rig.bones[0], { x: 3 }))),
	);
	const long = file("long.json", () => withOneLongAnimation(first.text, megabytes));
	const dense = (name) => file(name, () => grown(minified(first.text), megabytes));
	const faulty = (name) => file(name, () => withSlips(read(animations)));
	const exported = file("exported.json", () => newExport(read(animations), 1).text);
	const byHand = file("by-hand.json", () => handEdited(read(animations), 1));
	const bare = file("bare.json", () => changed(newExport(first.text, 1).text, (rig) => delete rig.animations));
	const paste = file("paste.intent", () => JSON.stringify({ kind: "pasteAnimation", source: read(animations) }));
	const swaying = file("swaying.json", () => withPhysics(read(animations)));
	const encoded = file("binaries/rig.skel", () => binary.encode(new RigAnalysis(read(animations))).bytes);
	const zip = file("rig.zip", () => zipSync({ "rig.json": readFileSync(animations()) }, { level: 1 }));
	const atlas = file("art/many.atlas", () => atlasOf(megabytes * 500));
	const old = file("old.json", () => grown(readFileSync(OLD_RIG, "utf8"), megabytes));

	const output = (name = "out.json") => ["-o", join(folder, name)];
	const baseline = ["--baseline", join(folder, "baseline.txt")];
	const edit = (input, intent) => () => ["edit", input(), JSON.stringify(intent), ...output()];
	const ofLong = (kind, fields) => edit(long, { kind, animation: "long", ...fields });
	const ofOne = (kind, fields) =>
		edit(animations, { kind, animation: Object.keys(JSON.parse(first.text).animations).at(-1), ...fields });
	const bones = JSON.parse(last.text).bones.map(({ name }) => name);
	const { slot } = attachmentOf(last.text, ({ type }, skin) => skin !== "default" && type === "mesh");
	return {
		"check --play": () => ["check", "--play", animations()],
		"check --play, in many skins": () => ["check", "--play", outfits()],
		"diff, in many skins": () => ["diff", skins(), movedSkins()],
		"check --engine": () => ["check", "--engine", "csharp", "--engine", "cpp", skins()],
		"check --update-baseline": () => ["check", faulty("faulty.json")(), ...baseline, "--update-baseline"],
		"check --baseline": () => ["check", faulty("faulty.json")(), ...baseline],
		"check --format json": () => ["check", faulty("faulty.json")(), "--format", "json"],
		"check --fix --unsafe-fixes": () => ["check", faulty("fixed.json")(), "--fix", "--unsafe-fixes"],
		"check --binaries": () => ["check", "--binaries", dirname(encoded())],
		format: () => ["format", dense("formatted.json")()],
		"edit: rename": edit(skins, { kind: "rename", part: { kind: "slot", name: slot }, name: "renamed" }),
		"edit: duplicate": edit(skins, { kind: "duplicate", part: { kind: "slot", name: slot }, name: "twin" }),
		"edit: reverseAnimation": ofOne("reverseAnimation"),
		"edit: mirrorAnimation, of the whole file": ofLong("mirrorAnimation", { pairs: "front/back" }),
		"edit: closeLoop": ofOne("closeLoop"),
		"edit: shiftAnimation, of the whole file": ofLong("shiftAnimation", { by: 0.25, wrap: true }),
		"edit: scaleStrength": ofOne("scaleStrength", { strength: 0.5 }),
		"edit: removeIdleKeys, of the whole file": ofLong("removeIdleKeys", { tolerance: 0.5 }),
		"edit: pasteAnimation": () => ["edit", bare(), `@${paste()}`, ...output()],
		"edit: regionToMesh": edit(skins, { kind: "regionToMesh", region: attachmentOf(last.text, ({ type }) => !type) }),
		"edit: bindMesh": edit(skins, { kind: "bindMesh", mesh: deformedMeshOf(last.text), bones }),
		"copy --all": () => ["copy", animations(), bare(), "--all", ...output()],
		"copy, into one long animation": () => ["copy", long(), long(), "--all", "--at", "0.31", ...output()],
		merge: () => ["merge", animations(), byHand(), exported(), ...output()],
		"new, of 1,000 and 10,000 images": () => ["new", atlas(), "--force", ...output()],
		"convert down": () => ["convert", animations(), "--to", "3.8", "--no-measure", ...output()],
		"convert down, measured": () => ["convert", animations(), "--to", "4.1", ...output()],
		"convert down, measured in many skins": () => ["convert", skins(), "--to", "4.1", ...output()],
		"convert --bake": () => ["convert", swaying(), "--to", "4.1", "--bake", "--no-measure", ...output()],
		"convert to a binary": () => ["convert", animations(), ...output("out.skel")],
		"convert from a binary": () => ["convert", encoded(), ...output()],
		...(existsSync(OLD_RIG) && { "convert from 3.6": () => ["convert", old(), "--to", "4.3", ...output()] }),
		"pose from a zip": () => ["pose", zip()],
	};
}

/** One in 50 of the keys' values is misspelt. */
function withSlips(text) {
	let count = 0;
	return text.replaceAll('"value"', (name) => (count++ % 50 ? name : '"vaule"'));
}

function withPhysics(text) {
	const physics = [{ name: "sway", order: 100, bone: JSON.parse(text).bones.at(-1).name, rotate: 1 }];
	return text.includes('"physics"') ? text : text.replace('"skins"', `"physics": ${JSON.stringify(physics)},\n$&`);
}

function atlasOf(count) {
	const region = (_, index) =>
		`part-${index}-side\nbounds:${(index % 100) * 20},${Math.floor(index / 100) * 20},16,16\n`;
	return `many.png\nsize:2048,2048\n${Array.from({ length: count }, region).join("")}`;
}

function attachmentOf(text, fits) {
	return JSON.parse(text)
		.skins.flatMap(({ name: skin, attachments = {} }) =>
			Object.entries(attachments).flatMap(([slot, byKey]) =>
				Object.keys(byKey).flatMap((key) => (fits(byKey[key], skin, slot, key) ? [{ skin, slot, key }] : [])),
			),
		)
		.at(0);
}

function deformedMeshOf(text) {
	const animations = Object.values(JSON.parse(text).animations);
	return attachmentOf(
		text,
		({ type }, skin, slot, key) => type === "mesh" && animations.some((it) => it.attachments?.[skin]?.[slot]?.[key]),
	);
}
