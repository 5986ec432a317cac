import * as webgl43 from "@esotericsoftware/spine-webgl";
import * as webgl40 from "spine-webgl-4.0";
import * as webgl41 from "spine-webgl-4.1";
import * as webgl42 from "spine-webgl-4.2";

const RUNTIMES = { "4.0": webgl40, "4.1": webgl41, "4.2": webgl42, "4.3": webgl43 };
const STEPS = 9;

/**
 * Loads, plays and draws a rig with the official loader, AnimationState and SkeletonRenderer. Only the GPU is left
 * out: what the renderer would send there is inspected instead. Throws on anything that is not a finite number.
 */
export function drawOfficially(version, text, atlasText, onlyAnimation) {
	const spine = RUNTIMES[version];
	const atlas = new spine.TextureAtlas(atlasText);
	for (const page of atlas.pages) page.setTexture(new spine.FakeTexture({ width: page.width, height: page.height }));
	const data = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(text);
	const renderer = new spine.SkeletonRenderer(undefined, true);
	const chosen = data.animations.filter(({ name }) => name === onlyAnimation);
	const skins = [undefined, ...data.skins.filter(({ name }) => name !== "default")];
	for (const [turn, animation] of [undefined, ...(chosen.length > 0 ? chosen : data.animations)].entries()) {
		requireFinite([animation?.duration ?? 0], "a duration");
		// Every skin is drawn in the setup pose; the animations take the skins in turn.
		for (const skin of animation && chosen.length === 0 ? [skins[turn % skins.length]] : skins) {
			const skeleton = new spine.Skeleton(data);
			if (skin) skeleton.setSkin(skin);
			const state = new spine.AnimationState(new spine.AnimationStateData(data));
			if (animation) state.setAnimation(0, animation.name, true);
			const step = Math.min(Math.max(animation?.duration ?? 0, 0.1), 5) / (STEPS - 1.7);
			for (let frame = 0; frame < (animation ? STEPS : 3); frame++) {
				state.apply(skeleton);
				skeleton.updateWorldTransform(spine.Physics?.update);
				inspect(spine, skeleton);
				renderer.draw(INSPECTING_BATCHER, skeleton);
				state.update(step);
				skeleton.update?.(step);
			}
		}
	}
}

const INSPECTING_BATCHER = {
	setBlendMode(mode) {
		if (mode === undefined) throw new Error("The blend mode is undefined.");
	},
	draw(_texture, vertices, triangles) {
		requireFinite(vertices, "a drawn vertex");
		const count = vertices.length / 12;
		if (
			triangles.length % 3 !== 0 ||
			!triangles.every((index) => Number.isInteger(index) && index >= 0 && index < count)
		) {
			throw new Error("A triangle has no such vertex.");
		}
	},
};

function inspect(spine, skeleton) {
	const poseOf = (posed) => posed.appliedPose ?? posed;
	for (const bone of skeleton.bones) {
		const { a, b, c, d, worldX, worldY } = poseOf(bone);
		if (bone.active) requireFinite([a, b, c, d, worldX, worldY], `bone ${bone.data.name}`);
	}
	for (const slot of skeleton.slots) {
		const { attachment } = poseOf(slot);
		if (
			!slot.bone.active ||
			!(attachment instanceof spine.VertexAttachment) ||
			attachment instanceof spine.MeshAttachment
		)
			continue;
		const vertices = [];
		const owner = spine === webgl43 ? [skeleton, slot] : [slot];
		attachment.computeWorldVertices(...owner, 0, attachment.worldVerticesLength, vertices, 0, 2);
		requireFinite(vertices, `slot ${slot.data.name}`);
	}
}

function requireFinite(numbers, what) {
	for (let index = 0; index < numbers.length; index++) {
		if (!Number.isFinite(numbers[index])) throw new Error(`${numbers[index]} in ${what}.`);
	}
}
