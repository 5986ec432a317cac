import { describe, expect, test } from "vitest";
import { RUNTIME_VERSIONS } from "../../core/protocol/version";
import { fixtureAtlas, fixtureRig } from "../runtime/fixture-rig";
import { useEntry } from "./use-entry";

const size = 256;

const inPage = useEntry("test/webview/raster-entry.ts");

// The rig has clipping, a dark colour and every blend mode.
describe.each(RUNTIME_VERSIONS)("the rasteriser agrees with the stage on %s", (version) => {
	test.each([
		["straight pages", { pma: false }, [0.2, 0.3, 0.4, 1]],
		["premultiplied pages", { pma: true }, [0.2, 0.3, 0.4, 1]],
		["no backdrop", { pma: false }, [0, 0, 0, 0]],
	])("with %s", async (_, atlas, backdrop) => {
		const shot = { json: JSON.stringify(fixtureRig(version)), atlas: fixtureAtlas(atlas), premultiplied: atlas.pma };
		const request = { animation: "wave", time: 0.25 };
		const { drawn, different } = await inPage("compare", { ...shot, request, backdrop, size });
		expect(drawn).toBeGreaterThan(size ** 2 / 4);
		expect(different).toBeLessThan(size ** 2 * 0.0005);
	});
});
