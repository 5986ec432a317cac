import { expect, test } from "vitest";
import { loadPoser } from "../../../runtime";
import { smallRigWith } from "../../support/small-rig";
import { scratchFolder } from "../scratch-folder";
import { startServer } from "./start-server";

test("what a client's runtime saw is a diagnostic until that animation is edited, and never for a later text", async () => {
	const text = smallRigWith({ "/animations/wave/ik/aim": [{}, { time: 0.5, bendPositive: false }, { time: 1 }] });
	const server = await startServer(scratchFolder({ "rig.json": text }));
	await server.open("rig.json");
	const textDocument = server.id("rig.json");
	const { scene } = await server.request("rigscope/scene", { textDocument, skins: [], animations: ["wave"] });
	const poser = await loadPoser("4.2");
	poser.load(scene, null);
	const tell = () => server.request("rigscope/played", { textDocument, played: poser.watch({ animation: "wave" }) });
	const addSpaceBefore = (part) => {
		const lines = text.split("\n");
		const line = lines.findLastIndex((it) => it.includes(part));
		return server.edit("rig.json", line, lines[line].indexOf(part), 0, " ");
	};

	expect(await tell()).toBe(true);
	await server.shows("rig.json", ["ik-flips"]);
	await addSpaceBefore('"offset"');
	await server.shows("rig.json", ["ik-flips"]);
	await addSpaceBefore('"bendPositive"');
	await server.shows("rig.json", []);
	await expect(tell()).rejects.toThrow("version 3");
});
