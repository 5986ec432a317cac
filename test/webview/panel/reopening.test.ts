import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { expectAnyUseToMatchAFreshPreview, type Preview } from "../../preview/random-use";
import { blockFiles, blockRig } from "./block-rig";
import { usePanel } from "./open-panel";
import type { PanelDriver } from "./panel-driver";

const open = usePanel();

test("a view that the first release saved, with every choice changed, opens whole", async () => {
	const view = JSON.parse(readFileSync(inProject("test/fixtures/saved-view-v1.json"), "utf8"));
	const rig = { ...blockRig("4.3.13"), constraints: [{ type: "slider", name: "drive", animation: "roll" }] };
	const panel = await open({ files: blockFiles(rig), view });
	const values = (...names: string[]) => Promise.all(names.map((name) => panel.control(name).inputValue()));
	expect(await values("Animation", "Time", "Speed", "Format", "Frames a second")).toEqual([
		"wave",
		"0.5",
		"0.5",
		"gif",
		"12",
	]);
	await panel.expectCenter("blue", { x: (100 - 32) * 1.25, y: 25 * 1.25 });
	await panel.expectCenter("yellow", { x: -32 * 1.25, y: -100 * 1.25 });

	// A field that was not understood would be handed back with its default.
	panel.host.savedView = {};
	await panel.leave();
	expect(panel.host.savedView).toMatchObject(view);
});

test("after any use, the panel shows what a fresh one does", () =>
	expectAnyUseToMatchAFreshPreview(
		async (options) => asPreview(await open(options)),
		{ files: blockFiles(), view: { section: "skins" } },
		{ seed: 2, runs: 2 },
	));

function asPreview(panel: PanelDriver): Preview {
	const { page, host } = panel;
	const skinBox = (name: string) => page.getByRole("checkbox", { name, exact: true });
	return {
		host,
		pickAnimation: (name) => panel.control("Animation").selectOption({ label: name ?? "Setup pose" }),
		pickSkin: (label) => panel.control("Skin").selectOption({ label }),
		toggleSkin: (name) => skinBox(name).click(),
		stepFrame: () => panel.press("ArrowRight"),
		dismiss: () => panel.press("Escape"),
		reload: () => panel.reload(),
		leave: () => panel.leave(),
		settled: () => panel.settled(),
		skins: async () =>
			(await panel.control("Skins section").locator(".bar [title]").getAttribute("title")).split(" + ").filter(Boolean),
		async onShow() {
			await panel.settled();
			return page.evaluate(() => ({
				pixels: Array.from(document.querySelectorAll<HTMLCanvasElement>(".stage canvas"), (canvas) =>
					canvas.toDataURL(),
				),
				controls: Array.from(
					document.querySelectorAll<HTMLInputElement>(".toolbar select, .scrub-bar input"),
					({ value }) => value,
				),
				caption: document.querySelector(".caption")?.textContent,
			}));
		},
	};
}
