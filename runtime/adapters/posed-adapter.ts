import * as spine from "spine-core-4.3";
import type { Adapter, Constraint, ParsedAnimation, SkeletonInstance } from "./adapter";
import { limitDigits } from "./limit-digits";
import { PosedSkeleton } from "./posed-skeleton";
import type { Atlas, RegionFinder, SkeletonData, Timeline } from "./spine-objects";

/** Adapts spine-core 4.3, in which bones and slots have a pose before constraints and another after. */
export class PosedAdapter implements Adapter {
	readonly version = "4.3";
	readonly classes: object = spine;

	readAtlas(text: string): Atlas {
		return new spine.TextureAtlas(text);
	}

	readJson(json: string | object, regions: RegionFinder): SkeletonData {
		return new spine.SkeletonJson(loaderOf(regions)).readSkeletonData(json);
	}

	readAnimation({ body, name }: ParsedAnimation, data: spine.SkeletonData): void {
		new spine.SkeletonJson(loaderOf(new spine.TextureAtlas(""))).readAnimation(body, name, data);
	}

	constraints(data: spine.SkeletonData): readonly Constraint[] {
		return data.constraints.map((own) => ({ name: own.name, data: own, ...describeConstraint(own) }));
	}

	constraintOf(timeline: Timeline & { readonly constraintIndex?: number }): number {
		return timeline.constraintIndex ?? -1;
	}

	createSkeleton(data: spine.SkeletonData, skins: readonly spine.Skin[]): SkeletonInstance {
		return new PosedSkeleton(data, skins);
	}
}

function describeConstraint(data: object): Omit<Constraint, "name" | "data"> {
	const indices = (bones: readonly spine.BoneData[]): number[] => bones.map(({ index }) => index);
	if (data instanceof spine.IkConstraintData)
		return { kind: "ik", bones: indices(data.bones), target: data.target.index };
	if (data instanceof spine.TransformConstraintData) {
		return { kind: "transform", bones: indices(data.bones), target: data.source.index };
	}
	if (data instanceof spine.PathConstraintData) {
		return { kind: "path", bones: indices(data.bones), target: data.slot.boneData.index };
	}
	if (data instanceof spine.PhysicsConstraintData) return { kind: "physics", bones: [data.bone.index], target: null };
	const { animation, bone } = data as spine.SliderData;
	return { kind: "slider", bones: [...animation.bones], target: bone?.index ?? null, animation };
}

function loaderOf(regions: RegionFinder | spine.TextureAtlas): spine.AttachmentLoader {
	return limitDigits(new spine.AtlasAttachmentLoader(regions as spine.TextureAtlas));
}
