import { effect } from "@preact/signals";
import { describe, expect, onTestFinished, test } from "vitest";
import { FixPreview } from "../../webview/features/problems/fix-preview";
import { Problems } from "../../webview/features/problems/problems";
import { blockFiles, blockRig } from "../webview/panel/block-rig";
import { patiently } from "../webview/panel/panel-driver";
import { type SessionDriver, useSession } from "./use-session";

const open = useSession();

function watch({ session }: SessionDriver) {
	const problems = new Problems(session);
	const fixes = new FixPreview(problems);
	// As the panel does, by drawing them.
	onTestFinished(effect(() => void [problems.all.value, fixes.ghost.value]));
	const until = <Value>(read: () => Value) => expect.poll(read, patiently);
	const levels = () => problems.all.value.map(({ code, level }) => `${level} ${code}`);
	return { problems, fixes, until, levels };
}

/** The last deform key runs past the mesh's end. */
async function withOverflow() {
	const rig = blockRig();
	rig.animations.wave.attachments.default.cloth.flag.deform[2].offset = 6;
	const preview = await open({ files: blockFiles(rig) });
	await preview.host.moveCursor('"deform"', '"offset": 6');
	const watched = watch(preview);
	await watched.until(() => watched.problems.atCursor.value?.code).toBe("deform-overflow");
	return { preview, host: preview.host, ...watched };
}

test("a problem is placed at its key, and is at the cursor anywhere in that key", async () => {
	const { host, problems } = await withOverflow();
	expect(problems.ofAnimation.value).toMatchObject([{ animation: "wave", key: { index: 2, time: 1 } }]);
	await host.moveCursor('"deform"', "51");
	expect(problems.atCursor.value).toBeDefined();
	await host.moveCursor('"deform"', "41");
	expect(problems.atCursor.value).toBeUndefined();
});

test("problems take the config's severities, and a hint has no mark", async () => {
	const { host, until, levels } = await withOverflow();
	await host.write("rigscope.config.json", '{ "rules": { "deform-overflow": "warning" } }');
	await until(levels).toEqual(["warning deform-overflow"]);
	await host.write("rigscope.config.json", '{ "rules": { "deform-overflow": "hint" } }');
	expect((await host.answers.problems()).problems).toEqual([]);
	await until(levels).toEqual([]);
});

test("problems and the ghost go at the instant of an edit, and none is put on the last good picture", async () => {
	const { preview, host, fixes, until, levels } = await withOverflow();
	await until(() => fixes.ghost.value).toBeDefined();
	host.edit('"x": 100', '"x": 100 oops');
	expect([levels(), fixes.ghost.value]).toEqual([[], undefined]);
	await Promise.all([preview.settled(), host.answers.problems()]);
	expect(levels()).toEqual([]);
	host.edit(" oops", "");
	await until(levels).toEqual(["error deform-overflow"]);
});

test("the ghost is the pose that applying its fix gives", async () => {
	const { preview, host, fixes, until } = await withOverflow();
	await until(() => fixes.ghost.value?.slots.map(({ name }) => name)).toEqual(["cloth"]);
	const [before, [ghost]] = [host.text, fixes.ghost.value.slots];
	await fixes.apply(fixes.shown.value);
	expect(host.text).toBe(before.replace('"offset": 6', '"offset": 4'));
	expect((await preview.slot("cloth")).vertices).toEqual(ghost.vertices);
});

test("a fix is refused once the text has changed", async () => {
	const { preview, host, fixes } = await withOverflow();
	const fix = fixes.shown.value;
	host.edit('"x": 100', '"x": 101');
	const before = host.text;
	await fixes.apply(fix);
	expect([host.text, preview.session.notices.value.get("fix").text]).toEqual([
		before,
		expect.stringMatching(/^Not fixed/),
	]);
});

test("a ghost that was turned off stays off after a reload", async () => {
	const { preview, fixes } = await withOverflow();
	fixes.toggle(fixes.shown.value);
	await preview.reload();
	const reloaded = watch(preview);
	await reloaded.until(() => reloaded.fixes.offered.value.length).toBeGreaterThan(0);
	expect(reloaded.fixes.shown.value).toBeUndefined();
});

describe("a loop that has lost its last key", () => {
	async function withOpenLoop() {
		const names = ["a", "b", "c", "d", "e", "f"];
		const swing = [{}, { time: 0.5, value: 30 }, { time: 1 }];
		const bones = {
			...Object.fromEntries(names.map((name) => [name, { rotate: swing }])),
			cart: { rotate: [{}, { time: 0.25, value: 15 }, { time: 0.5, value: 31 }] },
		};
		const rig = blockRig();
		rig.bones.push(...names.map((name) => ({ name, parent: "root", x: 0, length: 50 })));
		return open({ files: blockFiles({ ...rig, animations: { sway: { bones } } }) });
	}

	test("takes the playhead to its seam, though it is found after the cursor came", async () => {
		const preview = await withOpenLoop();
		const { problems, until } = watch(preview);
		await preview.host.moveCursor('"sway"', "31");
		await until(() => preview.session.playback.time.value).toBe(1);
		expect(problems.atCursor.value).toMatchObject({ level: "suspicion", moment: { seam: true, bone: "cart" } });
		await preview.host.moveCursor('"sway"', "15");
		expect(preview.session.playback.time.value).toBe(0.25);
	});

	test("leaves the playhead when an edit from the picture makes the problem", async () => {
		const preview = await withOpenLoop();
		const { problems, until } = watch(preview);
		preview.host.edit('"value": 31', '"value": 0.0');
		await preview.host.moveCursor('"sway"', "0.0");
		preview.host.edit('"value": 0.0', '"value": 31');
		await until(() => problems.atCursor.value).toBeDefined();
		expect(preview.session.playback.time.value).toBe(0.5);
	});

	test("leaves a playhead that the user has moved since", async () => {
		const preview = await withOpenLoop();
		const { problems, until } = watch(preview);
		await preview.settled();
		const { problems: answer } = preview.host.answers;
		let release: () => void;
		const held = new Promise<void>((resolve) => (release = resolve));
		preview.host.answers.problems = () => held.then(answer);
		preview.host.edit("31", "32");
		await preview.host.moveCursor('"sway"', "32");
		await preview.settled();
		preview.session.playback.seek(0.1);
		release();
		await until(() => problems.atCursor.value).toBeDefined();
		expect(preview.session.playback.time.value).toBe(0.1);
	});
});

test("the animation on show is played, and what that finds is marked until the text is fixed", async () => {
	const rig = blockRig();
	rig.animations.wave.attachments.default.cloth.flag.deform[1].vertices = [-77, 0];
	const preview = await open({ files: blockFiles(rig) });
	const { problems, until } = watch(preview);
	const folds = () => problems.all.value.filter(({ code }) => code === "mesh-turns-inside-out");
	await preview.host.moveCursor('"deform"', "-77");
	await until(folds).toMatchObject([{ animation: "wave", key: { index: 1 } }]);
	preview.host.edit("-77", "-7");
	await until(folds).toEqual([]);
});
