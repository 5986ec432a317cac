import { expect, test } from "vitest";
import { fixtureBinary } from "../../runtime/fixture-binary";
import { blockRig } from "./block-rig";
import { usePanel } from "./open-panel";
import { patiently } from "./panel-driver";

const openPanel = usePanel();

async function compared(old: object) {
	const panel = await openPanel({ view: { section: "compare" } });
	panel.host.oldRig = JSON.stringify(old);
	await panel.control("Compare with HEAD").click();
	return panel;
}

test("lists a move, goes to its time and key, and shows the old pose as a ghost", async () => {
	const old = blockRig("4.1.20");
	old.animations.roll.bones.cart.translate[1].y = -100;
	const panel = await compared(old);
	await panel.expectText(
		"Compare section",
		/roll\s+changed\s+1 s\s+slot "box" moves by 200\s.*The same: 3 animations/s,
	);

	await panel.page.getByRole("button", { name: /moves by 200/ }).click();
	await panel.expectTime("1");
	await panel.expectCursorBefore('{"time":1,"y":100}');
	await panel.expectColor(100, 100, "green");
	await expect.poll(async () => (await panel.artAt(100, -100))[1], patiently).toBeCloseTo(98, -1);
	expect(await panel.page.locator(".difference-mark").count()).toBe(1);

	await panel.control("Stop comparing").click();
	await panel.expectColor(100, -100, "backdrop");
	expect(await panel.page.locator(".difference-mark").count()).toBe(0);
});

test("lists each changed timeline, and leads a line to its key or to the part of the setup that changed", async () => {
	const old = blockRig();
	old.bones[1].x = -90;
	old.events.bump.int = 2;
	old.animations.wave.attachments.default.cloth.flag.deform[1].vertices[0] = 39;
	old.animations.push.bones.cart.translate[1].x = 0;
	old.animations.push.bones.cart.scale = [{ x: 1.1 }];
	const panel = await compared(old);
	for (const [line, text] of [
		[/^slot "cloth" moves by 10/, '{"name":"pole"'],
		['0.5 s timeline "cloth / flag deform" has other keys', '{"time":0.5,"offset":2'],
		['slot "cloth" moves by 10, since bone "pole" changed', '{"name":"pole"'],
		['1 s timeline "cart translate" has other keys', '{"time":1,"x":60}'],
		['timeline "cart scale" was removed', '"push"'],
		['event "bump" has int 1, was 2', '"bump":{'],
	]) {
		await panel.page.getByRole("button", { name: line }).first().click();
		await panel.expectCursorBefore(text);
	}
});

test("follows edits", async () => {
	const panel = await compared(blockRig());
	await panel.expectText("Compare section", /The poses are the same/);
	panel.host.edit('"time": 0.8', '"time": 0.6');
	await panel.page.getByRole("button", { name: '0.6 s slot "cloth" shows nothing, was "flag"' }).click();
	await panel.expectCursorBefore('{"time":0.6}');
});

test("compares with a binary skeleton", async () => {
	const panel = await openPanel({ view: { section: "compare" } });
	panel.host.oldRig = fixtureBinary("4.3");
	await panel.control("Compare with a file").click();
	await panel.expectText("Compare section", /slot "back" was removed.*turn\s+removed/s);
});

test("says why the other rig cannot be compared", async () => {
	const panel = await compared({ name: "a package" });
	await panel.expectText("Compare section", /head: This file is not a Spine skeleton/);
});

// This one is last, because it leaves the page with a false clock.
test("a comparison may take long while it reports progress, and is stopped once it falls silent", async () => {
	const panel = await openPanel({ view: { section: "compare" } });
	await panel.page.clock.install();
	const body = `self.collectedRuntimes = new Map();
		self.report = (share) => postMessage({ t: "q", m: "progress", a: [share] });
		onmessage = () => report(0.1);`;
	await panel.page.route("**/diff-worker.js", (route) => route.fulfill({ body }), { times: 1 });
	panel.host.oldRig = JSON.stringify(blockRig());
	await panel.control("Compare with HEAD").click();
	const progress = () => panel.page.getByRole("progressbar", { name: "Comparing" }).getAttribute("value");
	await expect.poll(progress, patiently).toBe("0.1");
	for (const share of [0.25, 0.5]) {
		await panel.page.clock.fastForward(80_000);
		await Promise.all(panel.page.workers().map((worker) => worker.evaluate(`self.report?.(${share})`)));
		await expect.poll(progress, patiently).toBe(String(share));
	}
	await panel.page.clock.fastForward(120_000);
	await panel.expectText("Compare section", /gave no answer for 120 seconds/);
});
