import type { WorldTransform } from "./spine-objects";

/** A direction in a bone, as world degrees. PointAttachment.computeWorldRotation of 4.2 gets the unit wrong. */
export function worldRotation({ a, b, c, d }: WorldTransform, degrees: number): number {
	const [cos, sin] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
	return Math.atan2(cos * c + sin * d, cos * a + sin * b) / RADIANS;
}

const RADIANS = Math.PI / 180;
