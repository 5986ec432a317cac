import { expect, test } from "vitest";
import { blockFiles, blockRig } from "./block-rig";
import { usePanel } from "./open-panel";
import { type PanelDriver, patiently } from "./panel-driver";

const open = usePanel();
const ORIGINAL = blockFiles()["rig.json"];

async function edit(view: object) {
	const panel = await open({ view });
	await panel.control("Edit the rig from the picture").click();
	await panel.settled();
	return panel;
}

/** The flag's corners are at (-120, -20), (-80, -20), (-80, 20) and (-120, 20) until `wave` deforms it. */
async function editFlag(animation: string, time = 0) {
	const panel = await edit({ animation, time });
	await panel.click(-100, 0);
	await panel.expectText("Editing", /Drag a vertex/);
	return panel;
}

const button = (panel: PanelDriver, name: string | RegExp) => panel.page.getByRole("button", { name, exact: true });
/** The host has the new text before the panel does, so the next step waits for that too. */
async function expectWritten(panel: PanelDriver, read: (rig) => unknown, expected: unknown) {
	await expect.poll(() => read(JSON.parse(panel.host.text)), patiently).toEqual(expected);
	await panel.settled();
}
const deformOf = (animation: string) => (rig) => rig.animations[animation].attachments?.default.cloth.flag.deform;

test("a drag changes nothing until editing is turned on", async () => {
	const panel = await open({ view: { animation: "wave" } });
	await panel.host.moveCursor('"deform"', "{");
	await panel.drag([-80, 20], [-50, 20]);
	await panel.expectCenter("green", { x: 130, y: 0 });
	expect(panel.host.text).toBe(ORIGINAL);
});

test("a drag shows at once, Escape takes it back, and only a drop writes it", async () => {
	const panel = await editFlag("roll", 0.5);
	await panel.hover(-80, 20);
	await panel.page.mouse.down();
	await panel.hover(-40, 60);
	await panel.expectColor(-70, 30, "red");
	await panel.page.keyboard.press("Escape");
	await panel.page.mouse.up();
	await panel.expectColor(-70, 30, "backdrop");
	expect(panel.host.text).toBe(ORIGINAL);
	await panel.drag([-80, 20], [-70, 25]);
	await expectWritten(panel, deformOf("roll"), [{ time: 0.5, offset: 4, vertices: [10, 5] }]);
});

test("a drag that begins before the last one is written shows once that is", async () => {
	const panel = await editFlag("roll");
	const release = panel.host.hold();
	await panel.drag([-120, -20], [-130, -30]);
	await panel.hover(-80, 20);
	await panel.page.mouse.down();
	await panel.hover(-40, 60);
	release();
	await panel.expectColor(-70, 30, "red");
	await panel.page.keyboard.press("Escape");
	await panel.page.mouse.up();
});

test("a box selects vertices, which are nudged and dragged together", async () => {
	const panel = await editFlag("roll");
	await panel.drag([-140, 40], [-60, 10]);
	await panel.expectText("Editing", /2 vertices/);
	for (const key of ["Shift+ArrowUp", "ArrowRight"]) await panel.press(key);
	await expectWritten(panel, deformOf("roll"), [{ offset: 4, vertices: [1, 10, 1, 10] }]);
	await panel.expectColor(-100, 27, "red");
	await panel.drag([-79, 30], [-79, 50]);
	await expectWritten(panel, deformOf("roll"), [{ offset: 4, vertices: [1, 30, 1, 30] }]);
});

test("a drag is refused, with the reason, when the text changed under it", async () => {
	const panel = await editFlag("roll");
	await panel.hover(-80, 20);
	await panel.page.mouse.down();
	await panel.hover(-40, 60);
	await panel.expectColor(-70, 30, "red");
	panel.host.edit('"length": 60', '"length": 61');
	await panel.page.mouse.up();
	await panel.expectNotice(/Not edited/);
	await panel.expectColor(-70, 30, "backdrop");
	expect(deformOf("roll")(JSON.parse(panel.host.text))).toBeUndefined();
});

test("the shape is baked, and a blend is shown before it is keyed", async () => {
	const panel = await editFlag("wave", 0.25);
	await button(panel, "Bake").click();
	await expectWritten(
		panel,
		(rig) => deformOf("wave")(rig)[1],
		expect.objectContaining({ offset: 2, vertices: [21.336, 0, 21.8694] }),
	);
	await button(panel, "Blend").click();
	await panel.control("Blend to the key at").selectOption({ label: "1 s" });
	await panel.control("Blend").fill("1");
	await panel.expectColor(-100, 60, "red");
	await button(panel, /^Key at/).click();
	await expectWritten(panel, (rig) => deformOf("wave")(rig)[1], { time: 0.2667, offset: 5, vertices: [50, 0, 51] });
});

test("Blend shows its half-way mix as it opens, and still does after a move of the playhead or an edit", async () => {
	const panel = await editFlag("wave");
	await button(panel, "Blend").click();
	await panel.expectColor(-65, 0, "red");
	await panel.press("ArrowRight");
	await panel.expectTime("0.0334");
	panel.host.edit('"x": -100', '"x": -150');
	await panel.expectColor(-160, 0, "red");
	await panel.expectColor(-115, 0, "red");
	await button(panel, /^Key at/).click();
	await expectWritten(panel, (rig) => deformOf("wave")(rig)[1], { time: 0.0334, offset: 2, vertices: [20, 0, 20.5] });
});

test("the scrub bar stops only on frames", async () => {
	const panel = await edit({ animation: "roll" });
	const { width, height } = await panel.control("Time").boundingBox();
	for (const [share, time] of [
		[0.41, "0.4"],
		[0.64, "0.6333"],
		[0.63, "0.6333"],
	] as const) {
		await panel.control("Time").click({ position: { x: width * share, y: height / 2 } });
		await panel.expectTime(time);
	}
});

test("a constraint is said to overrule a bone only while it acts", async () => {
	const rig = { ...blockRig(), ik: [{ name: "aim", bones: ["cart"], target: "pole", mix: 0 }] };
	rig.animations.roll.ik = { aim: [{ time: 0.5 }] };
	const panel = await open({ files: blockFiles(rig), view: { animation: "roll" } });
	await panel.control("Edit the rig from the picture").click();
	await button(panel, "Bones").click();
	await panel.control("Bone to edit").selectOption({ label: "cart" });
	await panel.expectText("Editing", /Dot moves/);
	await panel.press("End");
	await panel.expectText("Editing", /"aim" moves it too/);
});

test("a bone's grips move, rotate and scale it in the setup pose, or in a key", async () => {
	const panel = await edit({});
	await button(panel, "Bones").click();
	await panel.click(130, 0);
	await panel.drag([160, 0], [220, 0]);
	await panel.expectColor(135, 10, "green");
	await panel.drag([127, -27], [127, 27]);
	await expectWritten(
		panel,
		(rig) => rig.bones[2],
		expect.objectContaining({ x: 100, scaleX: 2, rotation: expect.closeTo(90, -0.5) }),
	);
	await panel.control("Animation").selectOption("roll");
	await panel.expectText("Editing", /key at 0 s/);
	await panel.drag([100, 0], [110, -30]);
	await expectWritten(panel, (rig) => rig.animations.roll.bones.cart.translate[0], { x: 10, y: -30 });
});

test("the dopesheet moves, copies and deletes keys", async () => {
	const panel = await edit({ animation: "roll", section: "dopesheet" });
	const times = (rig) => rig.animations.roll.bones?.cart.translate.map(({ time = 0 }) => time);
	const { mouse, keyboard } = panel.page;
	const sheet = await panel.control("Keys").boundingBox();
	const [left, right, y] = [sheet.x + 212, sheet.x + sheet.width - 12, sheet.y + 30];
	await mouse.move(left, y);
	await mouse.down();
	await mouse.move(left + (right - left) / 3, y, { steps: 2 });
	await mouse.up();
	await expectWritten(panel, times, [0.3333, 1]);
	await panel.control("Copy 1 key to the playhead").click();
	await expectWritten(panel, times, [0, 0.3333, 1]);
	await mouse.move(left + 30, y - 8);
	await mouse.down();
	await mouse.move(right + 8, y + 8, { steps: 2 });
	await mouse.up();
	await panel.control("Delete 2 keys").waitFor();
	await keyboard.press("Delete");
	await expectWritten(panel, times, [0]);
});

test("a curve takes an ease, and then a dragged handle", async () => {
	const panel = await edit({ animation: "roll" });
	const curve = (rig) => rig.animations.roll.bones.cart.translate[0].curve;
	await button(panel, "Curve").click();
	await panel.control("Channel").selectOption({ label: "y" });
	await panel.control("Ease").selectOption({ label: "Ease in and out" });
	await expectWritten(panel, curve, [0.42, 0, 0.58, 0, 0.42, 0, 0.58, 100]);
	await panel.expectText("Ease", /Bézier/);
	await panel.page.getByTitle("First handle").dragTo(panel.page.locator(".curve-plot"));
	await expectWritten(panel, curve, [0.42, 0, 0.58, 0, 0.5, expect.closeTo(50, -0.5), 0.58, 100]);
});

test("a slot is dragged into a draw order key", async () => {
	const panel = await edit({ animation: "roll", time: 0.5 });
	await button(panel, "Order").click();
	const row = (name: string) => panel.page.locator(".slot-order").getByText(name);
	await row("cloth").dragTo(row("lamp"));
	await expectWritten(panel, (rig) => rig.animations.roll.drawOrder, [
		{ time: 0.5, offsets: [{ slot: "cloth", offset: 2 }] },
	]);
	await panel.control("Send cloth back").click();
	await expectWritten(panel, (rig) => rig.animations.roll.drawOrder[0].offsets, [{ slot: "cloth", offset: 1 }]);
});
