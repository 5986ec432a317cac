import fc from "fast-check";
import { expect, test } from "vitest";
import { formatText } from "../../../../core";
import { packedPlace, packedSize } from "../../../../core/protocol/region-layout";
import { FORMAT_VERSIONS } from "../../../../core/protocol/version";
import { edit } from "../../../../server/library";
import { attachmentIn, narrowestAngle, RUNS, tryRegionToMesh } from "./trials";

const region = { skin: "default", slot: "s", key: "k" };
const intent = { kind: "regionToMesh", region };

const rigWith = (fields, version = "4.2") =>
	JSON.stringify({
		skeleton: { hash: "", spine: `${version}.00` },
		bones: [{ name: "root", rotation: 20 }],
		slots: [{ name: "s", bone: "root", attachment: "k" }],
		skins: [{ name: "default", attachments: { s: { k: { path: "f1", width: 120, height: 90, ...fields } } } }],
	});

/** A page of solid white, with frames of 60 × 45 on it, stripped to 48 × 36. Each is clear but for its discs. */
function artOf(frames, degrees = 0) {
	const [width, height] = [128, 64];
	const data = new Uint8Array(width * height * 4).fill(255);
	const layout = { width: 48, height: 36, degrees };
	const regions = frames.map(({ discs, offset = "7, 2" }, frame) => {
		const [left, packed] = [4 + frame * 60, packedSize(layout)];
		for (let y = 2; y < 6 + packed.height; y++)
			data.fill(0, (y * width + left - 2) * 4, (y * width + left + packed.width + 2) * 4);
		for (let pixel = 0; pixel < 48 * 36; pixel++) {
			const [x, y] = [pixel % 48, Math.floor(pixel / 48)];
			const [right, down] = packedPlace(layout, x, y);
			if (discs.some((disc) => Math.hypot(x - disc[0], y - disc[1]) <= disc[2]))
				data.set([x * 5, y * 7, 99, 255], ((4 + down) * width + left + right) * 4);
		}
		return `f${frame + 1}\n rotate: ${degrees === 90}\n xy: ${left}, 4\n size: 48, 36\n orig: 60, 45\n offset: ${offset}\n index: -1\n`;
	});
	const atlas = `p.png\nsize: 128, 64\nformat: RGBA8888\nfilter: Linear, Linear\nrepeat: none\n${regions.join("")}`;
	return { atlas, images: { "p.png": { width, height, data } } };
}

test("the picture stays, pixel for pixel, however the region is placed and packed", async () => {
	const within = (min, max) => fc.noBias(fc.integer({ min, max }));
	const discs = fc.array(fc.tuple(within(0, 47), within(0, 35), within(1, 16)), { minLength: 1, maxLength: 6 });
	const scale = fc.constantFrom(1, -1, 0.6, -1.7);
	const cases = fc.record({
		version: fc.constantFrom(...FORMAT_VERSIONS),
		placing: fc.record({
			x: within(-50, 50),
			y: within(-50, 50),
			rotation: within(-180, 180),
			scaleX: scale,
			scaleY: scale,
		}),
		frames: fc.tuple(fc.record({ discs }), fc.record({ discs })),
		degrees: fc.constantFrom(0, 90),
		shape: fc.constantFrom("grid", "outline", "outline"),
		columns: fc.option(within(1, 12), { nil: undefined }),
		setup: fc.constantFrom(undefined, 0, 1),
	});
	for (const { version, placing, frames, degrees, setup, ...fields } of fc.sample(cases, {
		seed: 16,
		numRuns: 12 * RUNS,
	})) {
		const sequence = setup !== undefined && version > "4.0" && { path: "f", sequence: { count: 2, setup } };
		const text = rigWith({ ...placing, color: "ff8040c0", ...sequence }, version);
		await tryRegionToMesh(text, artOf(frames, degrees), { region, ...fields });
	}
}, 600_000);

test("an outline hugs a disc with few vertices and no slivers", async () => {
	const mesh = await tryRegionToMesh(rigWith({}), artOf([{ discs: [[16, 18, 11]] }]), { region, shape: "outline" });
	const gaps = mesh.uvs.flatMap((u, at) =>
		at % 2 ? [] : Math.hypot(u * 60 - 7 - 16.5, mesh.uvs[at + 1] * 45 - 7 - 18.5),
	);
	expect(Math.max(...gaps)).toBeLessThan(18);
	expect(mesh.hull).toBeLessThan(16);
	expect(narrowestAngle(mesh.vertices, mesh.triangles)).toBeGreaterThan(10);
});

test("a grid needs no art, says so, and is laid out as the file is", () => {
	const { text, sideEffects } = edit(formatText(rigWith({ x: 10 })).text, { ...intent, columns: 1, rows: 1 });
	expect(sideEffects).toEqual([expect.stringContaining('No art was found for "f1"')]);
	expect(formatText(text).text).toBe(text);
	expect(attachmentIn(JSON.parse(text), region)).toEqual({
		type: "mesh",
		path: "f1",
		uvs: [0, 0, 1, 0, 1, 1, 0, 1],
		triangles: [0, 1, 2, 0, 2, 3],
		vertices: [-50, 45, 70, 45, 70, -45, -50, -45],
		hull: 4,
		edges: [0, 2, 2, 4, 4, 6, 6, 0],
		width: 120,
		height: 90,
	});
	const indented = edit(JSON.stringify(JSON.parse(rigWith({ x: 10 })), null, 2), intent).text;
	expect(JSON.stringify(JSON.parse(indented), null, 2)).toBe(indented);
});

const discs = [[9, 9, 5]];

test.each([
	[{}, { shape: "outline" }, undefined, /no image was found for "f1"/],
	[{}, { shape: "outline" }, artOf([{ discs: [] }]), /wholly transparent/],
	[
		{ path: "f", sequence: { count: 2 } },
		{},
		artOf([{ discs }, { discs, offset: "1, 1" }]),
		/strips the frames "f1" and "f2" differently/,
	],
	[{ type: "point" }, {}, undefined, /Point "k" is not a region/],
	[{ width: "wide" }, {}, undefined, /Fix the problem at line 1 first/],
	[{}, { rows: 65 }, undefined, /"rows" must be 64 or less/],
])("the region %j with %j is refused", (own, fields, art, reason) => {
	expect(edit(rigWith(own), { ...intent, ...fields }, art).refusal).toMatch(reason);
});
