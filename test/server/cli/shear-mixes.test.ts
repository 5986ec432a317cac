import { expect, onTestFinished, test, vi } from "vitest";
import { runConvert } from "../../../server/cli/convert/run-convert";
import { convert, copy, decode, diff, edit, encode, merge, pose } from "../../../server/library";
import { officialRig } from "../../runtime/official";
import { scratchFolder } from "../scratch-folder";

// The JavaScript runtimes 4.0 to 4.2 hold a transform timeline's first shear mix when they read JSON, but not a binary.

const eased = (from, to) => [...Array(5).fill([from, 1, to, 1]).flat(), from + 0.4, 0.1, to - 0.1, 0.9];
const rigOf = (version) =>
	JSON.stringify({
		skeleton: { hash: "", spine: `${version}.01` },
		bones: [{ name: "root" }, { name: "goal", parent: "root", shearY: 50 }, { name: "arm", parent: "root" }],
		slots: [{ name: "hand", bone: "arm", attachment: "hand" }],
		transform: [{ name: "follow", bones: ["arm"], target: "goal" }],
		skins: [{ name: "default", attachments: { hand: { hand: { width: 200, height: 200 } } } }],
		animations: {
			lean: {
				transform: {
					follow: [
						{ mixShearY: 0, curve: eased(0, 1) },
						{ time: 1, curve: "stepped" },
						{ time: 2, mixShearY: 0.5, curve: eased(2, 3) },
						{ time: 3, mixShearY: 0.25 },
						{ time: 4 },
					],
				},
			},
		},
	});

const TIMES = [0.3, 1.5, 2.6, 3.5];
const close = (vertices) => vertices.map((value) => expect.closeTo(value, 0.5));
const played = (version, source) =>
	TIMES.flatMap((time) => officialRig(version, source, null).pose("lean", time).slots[0].vertices);
async function posed(input) {
	const poses = await Promise.all(TIMES.map((time) => pose(input, { animation: "lean", time })));
	return poses.flatMap(({ slots }) => slots[0].vertices);
}

const [TEXT, BYTES] = [rigOf("4.2"), encode(rigOf("4.2")).bytes];

test.each(["4.0", "4.1", "4.2"])("each form of a %s rig is posed as its own reader plays it", async (version) => {
	const text = rigOf(version);
	const { bytes } = encode(text);
	expect(await posed(text)).toEqual(close(played(version, text)));
	expect(await posed(bytes)).toEqual(close(played(version, bytes)));
	expect((await diff(decode(bytes).text, bytes)).differs).toBe(true);
});

test("a binary keeps its motion in another version", async () => {
	const motion = close(played("4.2", BYTES));
	expect(played("4.3", convert(BYTES, { to: "4.3" }).text)).toEqual(motion);
	expect(played("4.3", edit(BYTES, { kind: "upgrade", to: "4.3" }).text)).toEqual(motion);
	const { text, difference } = await convert(BYTES, { to: "3.8", measure: true });
	expect(await posed(text)).toEqual(motion);
	expect(difference.distance).toBeLessThan(0.1);
});

test("a binary keeps its motion when a copy or a merge takes it to another version", () => {
	const motion = close(played("4.2", BYTES));
	const still = JSON.stringify({ ...JSON.parse(TEXT), animations: { rest: {} } });
	const newer = convert(still, { to: "4.3" }).text;
	expect(played("4.3", copy(BYTES, newer).text)).toEqual(motion);
	expect(played("4.3", merge(encode(still).bytes, BYTES, newer).text)).toEqual(motion);
	expect(played("4.3", copy(TEXT, newer).text)).toEqual(played("4.3", convert(TEXT, { to: "4.3" }).text));
});

test("the change of pose is told in both directions, and only when the form changes", async () => {
	const told = expect.stringMatching(/"lean" keys the shear mix of "follow".*pose differently/);
	expect(encode(TEXT).losses).toEqual([{ pointer: "/animations/lean/transform/follow", message: told }]);
	expect(convert(BYTES).sideEffects).toEqual([told]);

	const folder = scratchFolder({ "rig.skel": BYTES });
	const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
	onTestFinished(() => stderr.mockRestore());
	await runConvert(folder.path("rig.skel"), { output: folder.path("older.skel"), to: "4.1", measure: false });
	expect(stderr.mock.calls).toEqual([]);
	await runConvert(folder.path("rig.skel"), { output: folder.path("rig.json"), measure: false });
	expect(stderr.mock.calls).toEqual([[told]]);
});
