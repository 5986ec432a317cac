import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pointerSegments } from "../../../core/base/pointer";
import { RigDocument } from "../../../core/document/rig-document";
import { checkRig } from "../../../core/rules/check-rig";
import { inProject } from "../../../scripts/project-root";

// What the official spine-csharp and spine-cpp did with one-value edits of a small rig.
const { bases, edits } = JSON.parse(readFileSync(inProject("test/fixtures/engine-verdicts.json"), "utf8"));
const STRICT = ["csharp", "cpp"];

describe.each(Object.keys(bases))("the verdicts of %s", (version) => {
	let judged: ReturnType<typeof judge>[] | undefined;
	const verdicts = () => {
		judged ??= edits.filter((edit) => edit.version === version).map(judge);
		return judged;
	};
	// What is an error in JavaScript stays one under every engine.
	const takenByJs = () => verdicts().filter(({ js }) => js !== "error");

	test.each(STRICT)("an edit that fails in %s is an error under it", (engine) => {
		const failing = verdicts().filter(({ edit }) => edit[engine] !== "loads");
		expect(failing.length).toBeGreaterThan(50);
		expect(failing.filter((verdict) => verdict[engine] !== "error")).toEqual([]);
	});

	test.each(STRICT)("an edit that loads in %s is no graver under it than under js", (engine) => {
		const loading = takenByJs().filter(({ edit }) => edit[engine] === "loads");
		expect(loading.length).toBeGreaterThan(50);
		expect(loading.filter((verdict) => verdict[engine] !== verdict.js && verdict[engine] !== "hint")).toEqual([]);
	});

	test("with none named, a failure is a warning, or a hint in the header and for what the editor exports", () => {
		const wrong = takenByJs().filter(({ edit, js, none }) => {
			if (js === "warning" || STRICT.every((engine) => edit[engine] === "loads")) return none !== js;
			return none !== (/^\/skeleton|^\/skins\/\d\/attachments$/.test(edit.pointer) ? "hint" : "warning");
		});
		expect(wrong).toEqual([]);
	});
});

function judge(edit) {
	const rig = structuredClone(bases[edit.version]);
	const path = pointerSegments(edit.pointer);
	const owner = path.slice(0, -1).reduce((node, name) => node[name], rig);
	owner[path.at(-1)] = edit.value;
	const document = new RigDocument(JSON.stringify(rig));
	const gravest = (...named) => {
		const { problems } = checkRig(document, { engines: { named }, motion: "judged" });
		return ["error", "warning", "hint"].find((severity) => problems.some((it) => it.severity === severity));
	};
	return { edit, none: gravest(), js: gravest("js"), csharp: gravest("csharp"), cpp: gravest("cpp") };
}
