import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { fileBehind, textUriOf } from "../../../core/protocol/binary-uri";
import { encode } from "../../../server/library";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { startServer } from "./start-server";

const BINARY = encode(flagRig()).bytes;

test.each([
	"file:///c%3A/art/hero.SKEL",
	"file://server/share/hero.skel.bytes",
	"vscode-vfs://github/me/game/hero.skel",
	'git:/art/hero.skel?{"ref":"HEAD"}',
])("the JSON of %s leads back to it", (written) => {
	const file = URI.parse(written);
	const text = URI.parse(textUriOf(file).toString());
	expect([text.scheme, text.path, fileBehind(text).toString()]).toEqual([
		"rigscope-skel",
		`${file.path}.json`,
		`${file}`,
	]);
});

test("a binary that is not open has a scene and art under either URI, as has its commit, and a damaged one says where", async () => {
	const files = { "flag.skel": BINARY, "cut.skel": BINARY.slice(0, 70), "flag.atlas": FLAG_ATLAS, "flag.png": png() };
	const folder = scratchFolder(files);
	const server = await startServer(folder);
	const sceneOf = (uri) =>
		server.request("rigscope/scene", { textDocument: { uri: `${uri}`, version: null }, skins: [], animations: [] });
	const file = URI.parse(folder.uri("flag.skel"));
	for (const uri of [file, textUriOf(file)]) {
		expect(await sceneOf(uri)).toMatchObject({
			scene: { animationNames: ["wave"] },
			art: { atlas: { text: FLAG_ATLAS } },
		});
	}
	expect((await sceneOf(folder.uri("cut.skel"))).refusal).toMatch(/byte \d+/);

	const committed = textUriOf(file.with({ scheme: "git", query: '{"ref":"HEAD"}' }));
	const { art } = await server.request("rigscope/art", { uri: `${committed}`, regions: ["flag"] });
	expect(art.atlas.text).toBe(FLAG_ATLAS);
});

test("a check of the workspace takes in the binaries that their config asks for", async () => {
	const files = { "a.skel": BINARY, "art/b.skel": BINARY, "art/cut.skel": BINARY.slice(0, 70) };
	const folder = scratchFolder({ ...files, "art/rigscope.config.json": { binaries: true } });
	const server = await startServer(folder, { initializationOptions: { opensBinaries: true } });
	expect(await server.request("rigscope/checkWorkspace", {})).toMatchObject({ skeletons: 2, errors: 1, failures: [] });
});
