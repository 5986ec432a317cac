import type * as Spine from "spine-core-4.2";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { ConstraintKind } from "../frame";
import type { Adapter, Constraint, ParsedAnimation, SkeletonInstance } from "./adapter";
import { ClassicSkeleton, type ClassicSpine } from "./classic-skeleton";
import { itemAt } from "./item-at";
import { timelineKind } from "./kinds";
import { limitDigits } from "./limit-digits";
import { restoreShearMixes } from "./restore-shear-mixes";
import type { Atlas, RegionFinder, SkeletonData, Timeline } from "./spine-objects";

/** Adapts spine-core 4.0, 4.1 and 4.2, in which bones and slots hold their own pose. */
export class ClassicAdapter implements Adapter {
	readonly version: RuntimeVersion;
	readonly #spine: ClassicSpine;

	/** `spine` is the module of that version. It is typed as 4.2's; where older ones differ, `version` decides. */
	constructor(version: RuntimeVersion, spine: object) {
		this.version = version;
		this.#spine = spine as ClassicSpine;
	}

	readAtlas(text: string): Atlas {
		const atlas = new this.#spine.TextureAtlas(text);
		// MeshAttachment of 4.0 and 4.1 takes a page's size from its image.
		for (const page of atlas.pages) page.texture = new this.#spine.FakeTexture(page);
		return atlas;
	}

	readJson(json: string | object, regions: RegionFinder): SkeletonData {
		return new this.#spine.SkeletonJson(this.#loader(regions)).readSkeletonData(json);
	}

	readAnimation({ body, name, playsEveryShearMix }: ParsedAnimation, data: Spine.SkeletonData): void {
		const reader = new this.#spine.SkeletonJson(this.#loader(new this.#spine.TextureAtlas("")));
		reader.readAnimation(body, name, data);
		if (playsEveryShearMix) restoreShearMixes(this.#spine, itemAt(data.animations, data.animations.length - 1), body);
	}

	get classes(): object {
		return this.#spine;
	}

	constraints(data: Spine.SkeletonData): readonly Constraint[] {
		const of = (
			kind: ConstraintKind,
			own: Spine.ConstraintData,
			bones: Spine.BoneData[],
			target?: Spine.BoneData,
		): Constraint => ({
			name: own.name,
			kind,
			bones: bones.map(({ index }) => index),
			target: target?.index ?? null,
			data: own,
		});
		return [
			...data.ikConstraints.map((ik) => of("ik", ik, ik.bones, ik.target)),
			...data.transformConstraints.map((transform) => of("transform", transform, transform.bones, transform.target)),
			...data.pathConstraints.map((path) => of("path", path, path.bones, path.target.boneData)),
			...(data.physicsConstraints ?? []).map((physics) => of("physics", physics, [physics.bone])),
		];
	}

	constraintOf(timeline: Timeline, data: Spine.SkeletonData): number {
		// Each kind of constraint is counted by itself. Before 4.2 the field is named for the kind.
		const fields = timeline as unknown as Record<string, number | undefined>;
		const kind = timelineKind(this.#spine, timeline).split(" ")[0];
		const index = fields.constraintIndex ?? fields[`${kind}ConstraintIndex`] ?? -1;
		return index < 0 ? -1 : this.constraints(data).findIndex((constraint) => constraint.kind === kind) + index;
	}

	createSkeleton(data: Spine.SkeletonData, skins: readonly Spine.Skin[]): SkeletonInstance {
		return new ClassicSkeleton(this.version, this.#spine, data, skins);
	}

	#loader(regions: RegionFinder | Spine.TextureAtlas): Spine.AttachmentLoader {
		return limitDigits(new this.#spine.AtlasAttachmentLoader(regions as Spine.TextureAtlas));
	}
}
