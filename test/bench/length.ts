import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { timelinesOf } from "../../core/rig/timelines";
import { checkRig } from "../../core/rules/check-rig";
import { LONG_RIGS } from "./long-rigs";
import { bestTimes, medianTime } from "./measure";
import { startPicture } from "./picture";
import { startServer } from "./start-server";

/** Work that reads a whole timeline for each of its keys or problems shows here as a ratio far above 10. */
export async function lengthRows(folder, wanted) {
	mkdirSync(folder, { recursive: true });
	const rows = [];
	for (const { name, make } of LONG_RIGS.filter(({ name }) => wanted.test(name))) {
		const [short, { parse, ...long }] = [await timesOf(make(3000), folder), await timesOf(make(30_000), folder)];
		const cell = (job) => `${long[job].toFixed(0)} (${(long[job] / short[job]).toFixed(1)})`;
		const cells = Object.keys(long).map((job) => [job, cell(job)]);
		rows.push({ rig: name, "analysis, in P": long.analysis / parse, ...Object.fromEntries(cells) });
	}
	return rows;
}

async function timesOf(text, folder) {
	const path = join(folder, "rig.json");
	writeFileSync(path, text);
	const analysed = await bestTimes({ parse: () => JSON.parse(text), analysis: () => checkRig(new RigDocument(text)) });
	return { ...analysed, ...(await timesInEditor(text, path)) };
}

/** Each is from a keystroke in the middle key, since a second request would find its work done. */
async function timesInEditor(text, path) {
	const { rig, source } = new RigDocument(text);
	const [{ keys }] = timelinesOf(rig, rig.animations.get("wave"));
	const { end } = keys[(keys.length >> 1) + 1].node.member("time");
	const range = { start: source.positionAt(end - 1), end: source.positionAt(end) };
	const server = await startServer(pathToFileURL(path).href, text);
	const show = await startPicture(server, "wave");
	const afterKeystroke = (ask) =>
		medianTime(async (turn) => {
			await server.type(range, String(1 + turn));
			await ask?.();
		}, 7);
	const context = { diagnostics: [] };
	const times = {
		errors: await afterKeystroke(),
		hover: await afterKeystroke(() => server.ask("textDocument/hover", range.start)),
		picture: await afterKeystroke(() => show()),
		"quick fixes": await afterKeystroke(() => server.request("textDocument/codeAction", { range, context })),
		"all problems": await afterKeystroke(() => server.request("rigscope/problems")),
	};
	server.stop();
	return times;
}
