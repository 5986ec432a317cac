import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { loadPoser } from "../../runtime/load-poser";
import { poseReport } from "../../server/posing/pose-report";
import { CORPUS } from "./posable-exports";

const names = globSync("3.8/*/*.json", { cwd: CORPUS }).sort();

test.each(names)("%s poses as the 3.8 runtime posed it", async (name) => {
	const document = new RigDocument(readFileSync(join(CORPUS, name), "utf8"));
	const shots = JSON.parse(readFileSync(join(CORPUS, "../poses-3.8", basename(name)), "utf8"));
	expect(shots).not.toHaveLength(0);
	for (const { animation, time, skin, slots } of shots) {
		const { scene } = buildScene(document, { skins: [skin], animations: [animation] });
		expect(scene.leftOut).toEqual([]);
		const poser = await loadPoser(scene.version);
		poser.load(scene, null);
		const report = poseReport(poser.pose({ animation, time, skins: [skin], physics: false }).frame, animation, time);
		const where = `${animation} at ${time} in ${skin}`;
		const shown = (list) => list.map((slot) => [slot.name, slot.attachment, slot.vertices.length]);
		expect(shown(report.slots), where).toEqual(shown(slots));
		const worst = (field) =>
			Math.max(...slots.flatMap((slot, at) => slot[field].map((it, i) => Math.abs(it - report.slots[at][field][i]))));
		expect(worst("vertices"), where).toBeLessThan(0.05);
		expect(worst("color"), where).toBeLessThan(0.001);
	}
});
