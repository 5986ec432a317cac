import * as spine40 from "spine-core-4.0";
import * as spine41 from "spine-core-4.1";
import * as spine42 from "spine-core-4.2";
import * as spine43 from "spine-core-4.3";
import { RUNTIME_VERSIONS } from "../../core/protocol/version";

export const VERSIONS = RUNTIME_VERSIONS;

export const officialRuntimes = { "4.0": spine40, "4.1": spine41, "4.2": spine42, "4.3": spine43 };

/** Loads text, parsed JSON or bytes in its version's own runtime. Without an atlas, every region is found. */
export function readOfficially(version, source, atlasText: string | null) {
	const spine = officialRuntimes[version];
	const atlasOf = (text) => {
		const atlas = new spine.TextureAtlas(text);
		for (const page of atlas.pages) page.setTexture(new spine.FakeTexture({ width: page.width, height: page.height }));
		return atlas;
	};
	const anyRegion = { findRegion: (name) => atlasOf(`page\nsize: 8, 8\n${name}\nbounds: 0, 0, 8, 8`).regions[0] };
	const atlas = atlasText === null ? anyRegion : atlasOf(atlasText);
	const Reader = ArrayBuffer.isView(source) ? spine.SkeletonBinary : spine.SkeletonJson;
	return new Reader(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(source);
}

/** 4.3 keeps in a pose object what earlier versions keep on the bone, the slot or the draw order itself. */
export function poseOf(posed) {
	return posed.appliedPose ?? posed;
}

/** A whole rig in its official runtime, driven as a game would drive it, with none of our code. */
export function officialRig(version, source: string | Uint8Array, atlasText: string | null) {
	const spine = officialRuntimes[version];
	const data = readOfficially(version, source, atlasText);
	const isNew = version === "4.3";
	const setupPose = (skeleton) => (isNew ? skeleton.setupPose() : skeleton.setToSetupPose());

	function skeletonWith(skin?: string) {
		const skeleton = new spine.Skeleton(data);
		if (skin) skeleton.setSkin(data.findSkin(skin));
		setupPose(skeleton);
		return skeleton;
	}

	function readSlot(skeleton, slot) {
		const pose = poseOf(slot);
		const { attachment, color } = pose;
		if (!attachment || !slot.bone.active) return [];
		const vertices: number[] = [];
		if (attachment instanceof spine.PointAttachment) {
			const point = attachment.computeWorldPosition(poseOf(slot.bone), new spine.Vector2());
			vertices.push(point.x, point.y);
		} else if (attachment instanceof spine.RegionAttachment) {
			const owner = isNew ? [slot, attachment.getOffsets(pose)] : [version === "4.0" ? slot.bone : slot];
			attachment.computeWorldVertices(...owner, vertices, 0, 2);
		} else {
			const owner = isNew ? [skeleton, slot] : [slot];
			attachment.computeWorldVertices(...owner, 0, attachment.worldVerticesLength, vertices, 0, 2);
		}
		const region = isNew ? attachment.sequence?.regions[attachment.sequence.resolveIndex(pose)] : attachment.region;
		const rgba = [color.r, color.g, color.b, color.a];
		return { name: slot.data.name, attachment: attachment.name, region: region?.name ?? null, color: rgba, vertices };
	}

	function read(skeleton) {
		return {
			bones: skeleton.bones.map((bone) => {
				const { a, b, c, d, worldX, worldY } = poseOf(bone);
				return { a, b, c, d, x: worldX, y: worldY };
			}),
			slots: poseOf(skeleton.drawOrder).flatMap((slot) => readSlot(skeleton, slot)),
		};
	}

	return {
		spine,
		data,
		/** One animation at one time, without physics. */
		pose(animation: string | undefined, time: number, skin?: string) {
			const skeleton = skeletonWith(skin);
			const blend = isNew
				? [spine.MixFrom.setup, false, false, false]
				: [spine.MixBlend.setup, spine.MixDirection.mixIn];
			if (animation) data.findAnimation(animation).apply(skeleton, 0, Math.fround(time), false, null, 1, ...blend);
			skeleton.updateWorldTransform(spine.Physics?.none);
			return read(skeleton);
		},
		/** A game loop: `tick` advances it, and returns the pose. */
		game(skin?: string) {
			const skeleton = skeletonWith(skin);
			const state = new spine.AnimationState(new spine.AnimationStateData(data));
			function tick(delta: number) {
				state.update(delta);
				setupPose(skeleton);
				state.apply(skeleton);
				skeleton.update?.(delta);
				skeleton.updateWorldTransform(spine.Physics?.update);
				return read(skeleton);
			}
			return { state, tick };
		},
	};
}

/** The largest difference between the numbers of two poses; infinite when they show different things. */
export function poseDistance(first, second): number {
	const shown = (pose) => JSON.stringify(pose.slots.map(({ name, attachment, region }) => [name, attachment, region]));
	const numbers = (pose) => [
		...pose.bones.flatMap(({ a, b, c, d, x, y }) => [a, b, c, d, x, y]),
		...pose.slots.flatMap(({ color, vertices }) => [...color, ...vertices]),
	];
	const [ours, theirs] = [numbers(first), numbers(second)];
	if (shown(first) !== shown(second) || ours.length !== theirs.length) return Number.POSITIVE_INFINITY;
	return ours.reduce((worst, value, index) => Math.max(worst, Math.abs(value - theirs[index])), 0);
}
