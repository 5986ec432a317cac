import { describe, expect, test } from "vitest";
import { sniffBinary } from "../../core/sniff/binary-version";
import { loadPoser } from "../../runtime/load-poser";
import { fixtureBinary } from "./fixture-binary";
import { fixtureAtlas } from "./fixture-rig";
import { officialRig, poseDistance, VERSIONS } from "./official";

describe.each(VERSIONS)("a binary skeleton of %s", (version) => {
	test("poses as in the official runtime, also from the middle of a buffer", async () => {
		const bytes = fixtureBinary(version);
		const poser = await loadPoser(version);
		poser.loadBinary(Uint8Array.of(1, 2, 3, ...bytes).subarray(3), fixtureAtlas());
		const { frame } = poser.pose({ animation: "turn", time: 0.6, skins: [] });
		expect(sniffBinary(bytes)).toEqual({ version });
		expect(frame.slots.map(({ name }) => name)).toEqual(["front", "back"]);
		expect(poseDistance(frame, officialRig(version, bytes, fixtureAtlas()).pose("turn", 0.6))).toBeLessThan(1e-4);
		expect(poser.timelines("turn")).toMatchObject([
			{ label: "root rotate", bone: "root", keyTimes: [0, 0.7333] },
			{ label: "drawOrder", keyTimes: [0.5] },
		]);
	});

	test("is refused when it is cut short, or its draw order would never finish loading", async () => {
		const poser = await loadPoser(version);
		expect(() => poser.loadBinary(fixtureBinary(version).slice(0, -9), null)).toThrow("it ends before its data does");
		expect(() => poser.loadBinary(fixtureBinary(version, { reordered: [1, 0] }), null)).toThrow("is damaged");
		expect(Object.getOwnPropertyNames(Array.prototype).filter((name) => /^\d/.test(name))).toEqual([]);
	});

	test("is read or refused, whichever byte starts a huge count", async () => {
		const poser = await loadPoser(version);
		const bytes = fixtureBinary(version);
		const refusals = [...bytes.keys()].flatMap((at) => {
			try {
				poser.loadBinary(Uint8Array.from([...bytes].toSpliced(at, 1, 0xff, 0xff, 0xff, 0xff, 0x03)), null);
				return [];
			} catch (error) {
				return error.message;
			}
		});
		expect(refusals.length).toBeGreaterThan(50);
		expect(refusals.filter((message) => !message.includes("binary skeleton"))).toEqual([]);
	});
});

test.each([
	["an older one", Buffer.from("\x1cabcdefghijklmnopqrstuvwxyz0\x073.8.99\0\0"), "Spine 3.8.99; Rigscope reads"],
	["a newer one", fixtureBinary("4.3", { editor: "4.4.01-beta" }), "Spine 4.4.01-beta; Rigscope reads"],
	["JSON", Buffer.from('{"skeleton":{"spine":"4.2.00"}}'), "not a Spine binary skeleton"],
	["an empty file", new Uint8Array(), "not a Spine binary skeleton"],
])("says why it does not read %s", (_, bytes, reason) => {
	expect(sniffBinary(bytes).refusal).toContain(reason);
});
