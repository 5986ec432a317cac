import type { Attachment, Region } from "../adapters/spine-objects";
import type { ArtFit, RigDescription } from "../description";
import type { RuntimeRig } from "../runtime-rig";

export function describeRig(rig: RuntimeRig): RigDescription {
	const { data, regions } = rig;
	return {
		fps: rig.fps,
		skins: data.skins.map(({ name }) => name),
		animations: rig.animations().map(({ name, duration }) => ({ name, duration })),
		bones: data.bones.map(({ name }) => name),
		slots: data.slots.map(({ name }) => name),
		attachments: Array.from(rig.attachments(), ({ attachment, address }) => ({
			...address,
			name: attachment.name,
			kind: rig.kindOf(attachment),
			regions: regionsOf(attachment).map(({ name }) => name),
		})),
		constraintCount: rig.constraints.length,
		sliders: rig.constraints.flatMap(({ name, animation }) =>
			animation ? { name, animation: animation.name, duration: animation.duration } : [],
		),
		pages: regions.atlas.pages.map(({ name, width, height }) => ({ name, width, height })),
		regions: regions.atlas.regions.map((region) => {
			const { name, x, y, width, height, degrees, offsetX, offsetY, originalWidth, originalHeight } = region;
			const page = regions.pageIndex(region) ?? 0;
			return { name, page, x, y, width, height, degrees, offsetX, offsetY, originalWidth, originalHeight };
		}),
	};
}

export function artFit(rig: RuntimeRig): ArtFit {
	const drawn = [...rig.attachments()].flatMap(({ attachment }) => regionsOf(attachment));
	const missing = drawn.filter((region) => rig.regions.pageIndex(region) === undefined);
	return {
		regionCount: new Set(drawn.map(({ name }) => name)).size,
		missing: [...new Set(missing.map(({ name }) => name))],
		pageSizes: rig.regions.atlas.pages.map(({ width, height }) => ({ width, height })),
	};
}

export function meshTriangles(rig: RuntimeRig, region: string): number[] | null {
	const users = Array.from(rig.attachments(), ({ attachment }) => attachment).filter((attachment) =>
		regionsOf(attachment).some(({ name }) => name === region),
	);
	if (users.length === 0 || users.some((user) => rig.kindOf(user) !== "mesh")) return null;
	return users.flatMap(({ triangles = [], regionUVs = [] }) =>
		Array.from(triangles).flatMap((vertex) => [regionUVs[2 * vertex] ?? 0, regionUVs[2 * vertex + 1] ?? 0]),
	);
}

/** The regions that an attachment draws, one for each frame of a sequence. */
export function regionsOf({ sequence, region }: Attachment): readonly Region[] {
	return (sequence?.regions ?? (region ? [region] : [])) as readonly Region[];
}
