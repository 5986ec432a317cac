import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { medianTime, timeOfCommand } from "./measure";
import { startServer } from "./start-server";
import { WIDE_RIGS } from "./wide-rigs";

/** Work that compares each part with every other shows here as a ratio far above 10. */
export async function widthRows(folder, wanted) {
	mkdirSync(folder, { recursive: true });
	const rows = [];
	for (const rig of WIDE_RIGS.filter(({ name }) => wanted.test(name))) {
		const [narrow, wide] = [await timesOf(rig, 1000, folder), await timesOf(rig, 10_000, folder)];
		const ratios = Object.entries(wide).map(([job, time]) => [job, time === undefined ? "" : time / narrow[job]]);
		rows.push({ rig: rig.name, "check of 10,000, ms": wide.check, ...Object.fromEntries(ratios) });
	}
	return rows;
}

async function timesOf({ make, isFaulty }, count, folder) {
	const [text, path] = [make(count), join(folder, "rig.json")];
	writeFileSync(path, text);
	const write = (command, ...args) =>
		isFaulty ? undefined : timeOfCommand([command, path, ...args, "-o", join(folder, "out.json")]);
	const edit = (intent) => write("edit", JSON.stringify(intent));
	return {
		check: timeOfCommand(["check", path]),
		...(await timesInEditor(text, path)),
		"duplicate a slot": edit({ kind: "duplicate", part: { kind: "slot", name: "cloth" }, name: "twin" }),
		"delete a bone": edit({ kind: "delete", part: { kind: "bone", name: "pole" } }),
		upgrade: write("convert", "--to", "4.3"),
		downgrade: write("convert", "--to", "3.8", "--no-measure"),
	};
}

async function timesInEditor(text, path) {
	const { rig, source } = new RigDocument(text);
	const { end } = rig.bones.all.flatMap(({ node }) => node.member("x") ?? []).at(0);
	const lastDigit = { start: source.positionAt(end - 1), end: source.positionAt(end) };
	const start = performance.now();
	const server = await startServer(pathToFileURL(path).href, text);
	const open = performance.now() - start;
	const typeAndSettle = async (turn) => {
		await server.type(lastDigit, String(1 + turn));
		await server.request("rigscope/problems");
	};
	const edit = await medianTime(typeAndSettle, 3);
	server.stop();
	return { "open in the editor": open, "all problems after a keystroke": edit };
}
