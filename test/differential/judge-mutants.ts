// Runs in a child process with a small heap, since a mutant that the rules miss may never return.
// Usage: VERSION FIRST_SEED COUNT. It prints a line of JSON as each mutant starts, and one for each gap.
import { writeSync } from "node:fs";
import { parseAtlas } from "../../core/atlas/parse-atlas";
import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { checkRig } from "../../core/rules/check-rig";
import { applyEdits } from "../../core/text/apply-edits";
import { tuneOptimiser } from "../../server/tune-optimiser";
import { drawOfficially } from "./draw-officially";
import { mutate, survey } from "./mutate";

tuneOptimiser("command");
const [version, first, count] = process.argv.slice(2);
const { text: original, atlas } = JSON.parse(process.env.RIG);
const rig = survey(JSON.parse(original));
const art = { kind: "atlas", fileName: "rig.atlas", atlas: parseAtlas(atlas), images: new Map() };
const runtime = { version, source: "option" };
const say = (line) => writeSync(1, `${JSON.stringify(line)}\n`);

for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
	const mutant = mutate(rig, seed);
	const text = JSON.stringify(mutant.rig);
	const document = new RigDocument(text);
	const { problems } = checkRig(document, { art, runtime });
	const hasError = problems.some(({ severity }) => severity === "error");
	say({ seed, mutant: mutant.description, hasError });
	const animation = mutant.path[0] === "animations" ? mutant.path[1] : undefined;
	try {
		const failed = problems.find(({ code }) => code === "rule-failed");
		if (failed) throw new Error(failed.message);
		if (hasError) drawWhatIsLeft(document, problems, animation);
		else drawOfficially(version, text, atlas, animation);
		tryFix(text, problems);
	} catch (error) {
		say({ gap: `${mutant.description}: ${error.message} [${[...new Set(problems.map(({ code }) => code))]}]` });
	}
}

/** What the preview makes of a rig with errors must be safe too. It has its own way with a missing image. */
function drawWhatIsLeft(document, problems, animation) {
	const { skins, animations } = document.rig;
	const { scene } = buildScene(document, { skins: [...skins.names()], animations: [...animations.names()] });
	if (!scene || scene.version !== version) return;
	const whole = JSON.parse(scene.setup);
	whole.animations = Object.fromEntries(scene.animations.map(({ name, json }) => [name, JSON.parse(json)]));
	try {
		drawOfficially(version, JSON.stringify(whole), atlas, animation);
	} catch (error) {
		if (!/Region not found/.test(error.message))
			throw new Error(`the scene of ${problems.length} problems: ${error.message}`);
	}
}

/** A safe fix removes its problem and adds none. One that guesses may uncover the next, but never breaks the syntax. */
function tryFix(text, problems) {
	const problem = problems.find(({ fixes }) => fixes.length > 0);
	if (!problem) return;
	const [fix] = problem.fixes;
	const after = checkRig(new RigDocument(applyEdits(text, fix.edits)), { art, runtime }).problems;
	const tally = (list, code) => list.filter((other) => other.code === code).length;
	const remains = after.some(
		({ code, pointer, message }) => code === problem.code && pointer === problem.pointer && message === problem.message,
	);
	if (remains && tally(after, problem.code) >= tally(problems, problem.code))
		throw new Error(`"${fix.title}" left its problem`);
	const added = after.find(
		({ code }) => tally(after, code) > tally(problems, code) && (fix.safe || code === "syntax-error"),
	);
	if (added) throw new Error(`"${fix.title}" added ${added.code}`);
}
