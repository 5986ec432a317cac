import { chmodSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFORM, FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { startServer, WATCHING } from "./start-server";

const sceneOf = (server, name, more = {}) =>
	server.request("rigscope/scene", { textDocument: server.id(name), skins: [], animations: ["wave"], ...more });

test("locate and reveal are inverses, and refuse a stale version", async () => {
	const server = await startServer(scratchFolder({ "flag.json": flagRig({ keys: ["{}", '{ "time": 0.5 }'] }) }));
	await server.open("flag.json");
	const textDocument = server.id("flag.json");
	const { start } = await server.request("rigscope/reveal", { textDocument, pointer: `${DEFORM}/1` });
	expect(start.line).toBe(10);
	const locate = () => server.request("rigscope/locate", { textDocument, position: start });
	expect(await locate()).toMatchObject({ animation: "wave", time: 0.5 });
	await server.edit("flag.json", 0, 1, 0, " ");
	await expect(locate()).rejects.toMatchObject({ code: -32801 });
});

test("a malformed request loses only its own answer", async () => {
	const server = await startServer(scratchFolder({ "flag.json": flagRig() }));
	await expect(server.request("rigscope/locate", {})).rejects.toThrow("rigscope/locate failed");
	await expect(sceneOf(server, "gone.json")).rejects.toThrow("no such file");
	expect((await sceneOf(server, "flag.json")).scene.animationNames).toEqual(["wave"]);
});

test("a scene comes with its atlas, or the one picked, and the config's budgets", async () => {
	const folder = scratchFolder({
		"flag.json": flagRig(),
		"flag.atlas": FLAG_ATLAS,
		"old-pma.atlas": "flag.png\nsize: 16,8\nflag\n  xy: 0, 0\n  size: 9, 8\n",
		"flag.png": png(),
		"rigscope.config.json": { budgets: { bones: { limit: 7 } } },
	});
	const server = await startServer(folder, { capabilities: WATCHING });
	await server.open("flag.json");
	const { art, budgets } = await sceneOf(server, "flag.json");
	expect(budgets.bones).toEqual({ fine: 7, limit: 7 });
	expect(art.candidates).toHaveLength(2);
	expect(art.atlas).toMatchObject({ text: FLAG_ATLAS, pages: [{ name: "flag.png", premultiplied: false }] });

	const picked = await sceneOf(server, "flag.json", { atlas: art.candidates[1] });
	expect(picked.art.atlas.pages[0].premultiplied).toBe(true);
	const lost = await sceneOf(server, "flag.json", { atlas: folder.uri("gone.atlas") });
	expect(lost.art.atlas.uri).toBe(art.atlas.uri);

	await server.save("flag.png", png(160, 80), 2);
	expect((await server.next("rigscope/filesChanged")).uris).toEqual([art.atlas.pages[0].uri]);
	expect((await sceneOf(server, "flag.json")).art.atlas.pages[0].stamp).not.toBe(art.atlas.pages[0].stamp);
});

test("an atlas cannot lead outside the workspace and the rig's folder", async () => {
	const names = ["../shared.png", "../../private.png", "..\\..\\private.png", "link/private.png", "gone.png"];
	const folder = scratchFolder({
		"game/rigs/flag.json": flagRig(),
		"game/rigs/flag.atlas": names.map((name) => `${name}\nsize: 16, 8\n`).join("\n"),
		"game/shared.png": png(),
		"private.png": png(),
	});
	symlinkSync(folder.root, folder.path("game/rigs/link"), "junction");
	const server = await startServer(folder, { workspace: "game" });
	const { pages } = (await sceneOf(server, "game/rigs/flag.json")).art.atlas;
	const outside = { uri: null, refusal: expect.stringContaining("outside") };
	expect(pages).toMatchObject([
		{ uri: expect.stringMatching(/game\/shared\.png$/) },
		outside,
		outside,
		outside,
		{ uri: null, refusal: expect.stringContaining("missing") },
	]);
});

test("loose images and sounds are found", async () => {
	const events = '"events": { "flap": { "audio": "wind/flap.ogg" }, "snap": { "audio": "gone.ogg" } },';
	const folder = scratchFolder({
		"flag.json": flagRig({
			header: ', "images": "./art/", "audio": "./sfx"',
			mesh: '"path": "red/flag",',
			root: events,
		}),
		"art/red/flag.png": png(5, 3),
		"sfx/wind/flap.ogg": "sound",
	});
	const { art } = await sceneOf(await startServer(folder), "flag.json");
	expect(art).toMatchObject({
		atlas: null,
		images: [{ region: "red/flag", width: 5, height: 3, uri: expect.stringMatching(/art\/red\/flag\.png$/) }],
		sounds: [{ path: "wind/flap.ogg", uri: expect.stringMatching(/sfx\/wind\/flap\.ogg$/) }],
	});
});

test("a rig that is not open is read from disk, and again when it changes", async () => {
	const server = await startServer(scratchFolder({ "flag.json": flagRig() }), { capabilities: WATCHING });
	expect((await sceneOf(server, "flag.json")).scene.animationNames).toEqual(["wave"]);
	await server.save("flag.json", flagRig().replace("wave", "flutter"), 2);
	await server.next("rigscope/filesChanged");
	expect((await sceneOf(server, "flag.json")).scene.animationNames).toEqual(["flutter"]);
});

test("a binary skeleton gets the atlas for its regions, or any while they are unknown", async () => {
	const banner = FLAG_ATLAS.replace("flag\n", "banner\n");
	const folder = scratchFolder({ "hero.skel": Buffer.from([1, 2]), "a.atlas": banner, "b.atlas": FLAG_ATLAS });
	const server = await startServer(folder);
	const atlasFor = async (regions) =>
		(await server.request("rigscope/art", { uri: folder.uri("hero.skel"), regions })).art.atlas?.text;
	expect([await atlasFor(["flag"]), await atlasFor(undefined), await atlasFor(["x"])]).toEqual([
		FLAG_ATLAS,
		banner,
		undefined,
	]);
});

test("a local file is replaced whole with its mode kept, and any other is left to the client", async () => {
	const folder = scratchFolder({ "page.png": "old" });
	chmodSync(folder.path("page.png"), 0o640);
	const before = statSync(folder.path("page.png"));
	const server = await startServer(folder);
	const replace = (uri) => server.request("rigscope/replaceFile", { uri, base64: btoa("new") });
	expect([await replace("vscode-vfs:/page.png"), await replace(folder.uri("page.png"))]).toEqual([false, true]);
	const after = statSync(folder.path("page.png"));
	expect([folder.read("page.png"), after.mode, after.ino === before.ino]).toEqual(["new", before.mode, false]);
});
