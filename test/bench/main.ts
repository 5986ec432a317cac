// `npm run bench [-- analysis editing mistakes refactoring upgrade merge command-line folder playing comparing binary seeking memory long-session open-and-close growth width length]`
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { parseAtlas } from "../../core/atlas/parse-atlas";
import { analysisRow } from "./analysis";
import { binaryRow } from "./binary";
import { commandLineRow } from "./command-line";
import { comparingRow } from "./comparing";
import { editingRow } from "./editing";
import { folderRow } from "./folder";
import { grown, minified, sourceRigs, withManyTimelines, withOneLongAnimation, withOneLongDeform } from "./grown-rigs";
import { growthRows } from "./growth";
import { lengthRows } from "./length";
import { longSessionRow } from "./long-session";
import { printTable } from "./measure";
import { memoryRow } from "./memory";
import { mergingRow } from "./merging";
import { mistakenRigs, mistakesRow } from "./mistakes";
import { openAndCloseRow } from "./open-and-close";
import { playingRow } from "./playing";
import { refactoringRow } from "./refactoring";
import { seekingRow } from "./seeking";
import { upgradedRigs, upgradingRow } from "./upgrading";
import { widthRows } from "./width";

const sources = sourceRigs();
const grownRigs = [
	...sources.flatMap(({ name, text, atlas }) =>
		[2, 20].flatMap((size) => [
			{ name: `${name} ${size} MB`, atlas, make: () => grown(text, size) },
			{ name: `${name} ${size} MB minified`, atlas, make: () => grown(minified(text), size) },
		]),
	),
	{ ...sources[0], name: "one 10 MB animation", make: () => withOneLongAnimation(sources[0].text, 10) },
];
/** These have more to check in each byte. Without the real exports there are none, since our sample is in the list already. */
const denseRigs = sourceRigs("4.2", ["spineboy", "tank"])
	.filter(({ name }) => name !== sources[0].name)
	.flatMap(({ name, text, atlas }) =>
		[2, 20].map((size) => ({ name: `${name} ${size} MB`, atlas, make: () => grown(text, size) })),
	);
/** Other ways for one animation to be huge. */
const editedRigs = [
	...grownRigs,
	{ ...sources[0], name: "one 10 MB deform timeline", make: () => withOneLongDeform(sources[0].text, 10) },
	{ ...sources[0], name: "one 10 MB animation of short timelines", make: () => withManyTimelines(sources[0].text, 10) },
];
const sourcesOf38 = sourceRigs("3.8", ["raptor", "tank"]).filter(({ text }) => text !== sources[0].text);
const grownRigsOf38 = sourcesOf38.flatMap(({ name, text, atlas }) =>
	[2, 20].map((size) => ({ name: `3.8 ${name} ${size} MB`, atlas, make: () => grown(text, size) })),
);
const longRigsOf38 = sourcesOf38.slice(0, 1).flatMap(({ text, atlas }) => [
	{ name: "one 10 MB animation of 3.8", atlas, make: () => withOneLongAnimation(text, 10) },
	{ name: "one 10 MB deform timeline of 3.8", atlas, make: () => withOneLongDeform(text, 10) },
]);
const weighedRigs = [...editedRigs, ...denseRigs, ...grownRigsOf38, ...longRigsOf38];
const playedRigs = grownRigs.filter(({ name }) => /MB$/.test(name));
const asItIs = ({ name, text, atlas }) => ({ name, atlas, make: () => text });
const plainRigs = sources.map(asItIs);

const BENCHMARKS = {
	analysis: [
		"Full analysis, in P. Memory kept beyond the text, in sizes of the file.",
		analysisRow,
		[...grownRigs, ...denseRigs],
	],
	editing: ["After a keystroke, in P, at an LSP client.", editingRow, [...editedRigs, ...denseRigs]],
	mistakes: ["The same with a mistake in every key, and the memory in sizes of the file.", mistakesRow, mistakenRigs()],
	refactoring: ["An edit from the picture or a command, in P.", refactoringRow, [...editedRigs, ...longRigsOf38]],
	upgrade: ["An upgrade from 3.8 to 4.3, in P.", upgradingRow, upgradedRigs()],
	merge: ["A merge, in P.", mergingRow, grownRigs.filter(({ name }) => name.includes("20 MB"))],
	"command-line": [
		"The command line, in times a process that only parses.",
		commandLineRow,
		[...plainRigs, ...grownRigs],
	],
	folder: ["A folder, in times a process that only parses.", folderRow, [{ ...plainRigs[0], name: "1,000 exports" }]],
	playing: [
		"`check --play`, in times a process that steps the same frames in the official runtime.",
		playingRow,
		playedRigs,
	],
	comparing: [
		"`diff` with the root bone moved.",
		comparingRow,
		[
			...sourceRigs("4.2", ["raptor", "celestial-circus", "mix-and-match"]).map(asItIs),
			...[2, 10].map((size) => ({
				...sources[0],
				name: `one ${size} MB animation`,
				make: () => withOneLongAnimation(sources[0].text, size),
			})),
		],
	],
	binary: [
		"Decoding a binary, in times the official binary reader.",
		binaryRow,
		[...plainRigs, ...playedRigs.filter(({ name }) => !name.startsWith("one"))],
	],
	seeking: ["The steps of a seek with physics.", seekingRow, plainRigs],
	memory: [
		"What the server keeps beyond the text as a rig is worked on, in sizes of the file.",
		memoryRow,
		weighedRigs.filter(({ name }) => /0 MB/.test(name)),
	],
	"long-session": [
		"What the server keeps beyond the text in MB, after rounds of typing in five places in turn.",
		longSessionRow,
		weighedRigs.filter(({ name }) => name.endsWith(" 2 MB")),
	],
	"open-and-close": ["The server's memory in MB, after cycles of opening and closing a rig.", openAndCloseRow],
};

console.log(
	`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}. P is the time of JSON.parse on the same text.`,
);
// `RIGS="goblins 2 MB"` runs only the rigs whose names match.
const wanted = new RegExp(process.env.RIGS ?? "");
const folder = mkdtempSync(join(tmpdir(), "rigscope-bench-"));
runBenchmarks(process.argv.slice(2)).finally(() => rmSync(folder, { recursive: true }));

async function runBenchmarks(chosen) {
	for (const [key, [title, rowOf, rigs = grownRigs]] of Object.entries(BENCHMARKS)) {
		if (chosen.length > 0 && !chosen.includes(key)) continue;
		const rows = [];
		for (const { name, atlas, make } of rigs.filter(({ name }) => wanted.test(name))) {
			const [text, path] = [make(), join(folder, "rig.json")];
			writeFileSync(path, text);
			writeArt(atlas);
			const row = await rowOf({ text, atlas, path });
			if (row) rows.push({ rig: name, ...row });
		}
		if (rows.length > 0) printTable(title, rows);
	}
	if (chosen.length === 0 || chosen.includes("growth")) {
		printTable("Each command under a heap of 512 MB, at 2 MB and at 20 MB.", growthRows(folder));
	}
	if (chosen.length === 0 || chosen.includes("width")) {
		const rows = await widthRows(join(folder, "wide"), wanted);
		if (rows.length > 0) printTable("A rig with 10,000 parts of one kind, in times the same with 1,000.", rows);
	}
	if (chosen.length === 0 || chosen.includes("length")) {
		const rows = await lengthRows(join(folder, "long"), wanted);
		if (rows.length > 0) printTable("A timeline of 30,000 keys, in ms and in times the same with 3,000.", rows);
	}
}

/** The atlas and blank pages beside the rig, so that the server and the command line check its art too. */
function writeArt(atlas) {
	writeFileSync(join(folder, "rig.atlas"), atlas);
	for (const { name, width, height } of parseAtlas(atlas).pages) {
		writeFileSync(join(folder, name.text), PNG.sync.write(new PNG({ width, height })));
	}
}
