import { groupBy } from "../base/group-by";
import { frameRegion } from "../rig/regions";
import type { Sequence } from "../rig/sequence";

export interface NewRigImage {
	/** Its region's name. */
	readonly name: string;
	readonly width: number;
	readonly height: number;
}

/** What one slot shows. */
export interface Part extends NewRigImage {
	readonly sequence?: Sequence;
	/** Its region, or what its frames' names start with, where that is not `name`. */
	readonly path?: string;
}

/** Images of one size whose names count up with no gap become one part. `images` are in that order, and stay in it. */
export function joinSequences(images: readonly NewRigImage[]): Part[] {
	const taken = new Set(images.map(({ name }) => name));
	const replaced = new Map<NewRigImage, Part[]>();
	for (const [path, frames] of groupBy(images, ({ name }) => /^(.*?)\d{1,9}$/s.exec(name)?.[1])) {
		const [first] = frames;
		if (!first || path === undefined || frames.length < FEWEST_FRAMES) continue;
		const number = first.name.slice(path.length);
		const sequence = { count: frames.length, start: Number(number), digits: number.length, setup: 0 };
		const fits = ({ name, width, height }: NewRigImage, frame: number): boolean =>
			name === frameRegion(path, sequence, frame) && width === first.width && height === first.height;
		if (!frames.every(fits)) continue;
		const name = [path.replace(/[-_ ./]$/, ""), path].find((it) => it !== "" && !taken.has(it)) ?? first.name;
		taken.add(name);
		for (const frame of frames) replaced.set(frame, []);
		replaced.set(first, [{ ...first, name, sequence, ...(name !== path && { path }) }]);
	}
	return images.flatMap((image) => replaced.get(image) ?? [image]);
}

/** Two are more often a pair of limbs. */
const FEWEST_FRAMES = 3;
