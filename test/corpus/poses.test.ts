import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { poserOf } from "../runtime/fixture-poser";
import { officialRig, poseDistance } from "../runtime/official";
import { posableExports } from "./posable-exports";

test.each(posableExports("json"))("$name poses as its official runtime does", async ({ path, version, atlas }) => {
	const text = readFileSync(path, "utf8");
	const official = officialRig(version, text, atlas);
	const poser = await poserOf(JSON.parse(text), atlas);
	const skins = official.data.skins.map(({ name }) => name);
	const shots = [
		...skins.map((skin) => ({ animation: undefined, time: 0, skin })),
		...official.data.animations.flatMap(({ name, duration }, index) =>
			[0, 0.13, 0.37, 0.5, 0.81, 1, 1.5].map((part, at) => ({
				animation: name,
				time: part * duration,
				skin: skins.at(-1 - ((index + at) % skins.length)),
			})),
		),
	];
	for (const { animation, time, skin } of shots) {
		const { frame } = poser.pose({ animation, time, skins: [skin], physics: false });
		const distance = poseDistance(frame, official.pose(animation, time, skin));
		expect(distance, `${animation} at ${time} in ${skin}`).toBeLessThan(0.01);
	}
});
