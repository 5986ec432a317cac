import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { checkJson } from "./run-cli";

const root = inProject("test/cases");
const cases = readdirSync(root, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
const parentOf = (pointer) => pointer.slice(0, pointer.lastIndexOf("/"));

let files = [];
beforeAll(() => {
	({ files } = checkJson(
		{ root },
		cases.map((name) => `${name}/rig.json`),
	));
});

test.each(cases)("%s", (name) => {
	const [expected, ...more] = JSON.parse(readFileSync(`${root}/${name}/expect.json`, "utf8")).problems;
	const isSuspicion = expected?.why.includes("heuristic");
	const found = files
		.filter(({ path }) => path.startsWith(`${name}/`))
		.flatMap(({ problems }) => problems)
		.filter(({ severity }) => severity !== "hint" || isSuspicion)
		// Some cases of another fault have no hash either.
		.filter(({ pointer }) => pointer !== "/skeleton" || expected?.pointer === pointer);
	expect(more).toEqual([]);
	expect(found.map(({ severity }) => severity)).toEqual(expected ? [isSuspicion ? "hint" : expected.severity] : []);
	for (const { pointer, line } of found) {
		if (pointer === null) expect(line).toBe(expected.atlasLine);
		else
			expect(
				[pointer, parentOf(pointer)].includes(expected.pointer) || pointer === parentOf(expected.pointer),
				pointer,
			).toBe(true);
	}
});
