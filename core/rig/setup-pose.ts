import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { WorldTransform } from "../protocol/world-transform";
import type { Declarations } from "./declarations";
import { inheritsNormally } from "./inherit";
import type { Bone, Rig } from "./rig";

/**
 * Each bone's setup transform before constraints, by index. It is undefined for a bone that does not inherit normally,
 * and for those below it: checks only use this to test a suspicion, and true poses come from the runtimes.
 */
export function setupTransforms(rig: Rig): readonly (WorldTransform | undefined)[] {
	return transformsOf(rig.bones);
}

export function toWorld({ a, b, c, d, x, y }: WorldTransform, u: number, v: number): [number, number] {
	return [a * u + b * v + x, c * u + d * v + y];
}

const IDENTITY: WorldTransform = { a: 1, b: 0, c: 0, d: 1, x: 0, y: 0 };

const transformsOf = memoised((bones: Declarations<Bone>) => {
	const transforms: (WorldTransform | undefined)[] = [];
	for (const bone of bones.all) {
		const outer = bone.parent ? transforms[bone.parent.index] : IDENTITY;
		transforms.push(outer && inheritsNormally(bone) ? childTransform(outer, bone.node) : undefined);
	}
	return transforms;
});

function childTransform(outer: WorldTransform, bone: JsonNode): WorldTransform {
	const read = (name: string, absent = 0): number => bone.member(name)?.number ?? absent;
	const axis = (degrees: number, scale: number): [number, number] => {
		const radians = ((read("rotation") + degrees) * Math.PI) / 180;
		return toWorld({ ...outer, x: 0, y: 0 }, Math.cos(radians) * scale, Math.sin(radians) * scale);
	};
	const [a, c] = axis(read("shearX"), read("scaleX", 1));
	const [b, d] = axis(90 + read("shearY"), read("scaleY", 1));
	const [x, y] = toWorld(outer, read("x"), read("y"));
	return { a, b, c, d, x, y };
}
