import { expect, test } from "vitest";
import { runtimeOfPackage } from "../../../core/config/runtime-of-package";

test.each([
	[{ dependencies: { "@esotericsoftware/spine-pixi-v8": "~4.2.43", three: "1.0.0" } }, "4.2"],
	[{ devDependencies: { "@esotericsoftware/spine-core": "^4.1.0", "@esotericsoftware/spine-webgl": "4.1.x" } }, "4.1"],
	[{ dependencies: { spine: "npm:@esotericsoftware/spine-core@4.3.0-beta.1" } }, "4.3"],
	[
		{ dependencies: { "@esotericsoftware/spine-core": "4.1.0", b: "npm:@esotericsoftware/spine-core@4.2.0" } },
		undefined,
	],
	[{ dependencies: { "@esotericsoftware/spine-core": "4.1.0 || 4.2.0" } }, undefined],
	[{ dependencies: { "@esotericsoftware/spine-core": "latest" } }, undefined],
	[{ dependencies: { "pixi-spine": "4.0.4" } }, undefined],
	[null, undefined],
])("%j uses %s", (manifest, version) => {
	expect(runtimeOfPackage(JSON.stringify(manifest))).toBe(version);
});
