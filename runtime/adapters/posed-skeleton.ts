import * as spine from "spine-core-4.3";
import type {
	Clipper,
	Geometry,
	PosedBone,
	PosedConstraint,
	PosedSlot,
	Shape,
	SkeletonInstance,
	Surface,
} from "./adapter";
import { QUAD_TRIANGLES } from "./adapter";
import { itemAt } from "./item-at";
import type { PhysicsConstraint, SlotPose, TrackEntry } from "./spine-objects";
import { worldRotation } from "./world-rotation";

/** A skeleton of spine-core 4.3. What it reports is the applied pose, which sliders and constraints have changed. */
export class PosedSkeleton implements SkeletonInstance {
	readonly #skeleton: spine.Skeleton;
	readonly #state: spine.AnimationState;

	constructor(data: spine.SkeletonData, skins: readonly spine.Skin[]) {
		this.#skeleton = new spine.Skeleton(data);
		this.#state = new spine.AnimationState(new spine.AnimationStateData(data));
		const outfit = new spine.Skin("combined");
		for (const skin of skins) outfit.addSkin(skin);
		this.#skeleton.setSkin(outfit);
	}

	setupPose(): void {
		this.#skeleton.setupPose();
	}

	slotPoses(index: number): readonly SlotPose[] {
		const slot = this.#slot(index);
		return [slot.pose, slot.appliedPose];
	}

	setTrack(track: number, animation: spine.Animation, additive: boolean): TrackEntry {
		const entry = this.#state.setAnimation(track, animation, false);
		entry.additive = additive;
		return entry;
	}

	clearTracks(): void {
		this.#state.clearTracks();
	}

	applyTracks(): void {
		this.#state.apply(this.#skeleton);
	}

	holdSlider(name: string, time: number): void {
		const slider = this.#skeleton.findConstraint(name, spine.Slider);
		if (!slider) return;
		slider.bone = null;
		slider.pose.time = Math.fround(time);
		slider.pose.mix ||= 1;
	}

	get clock(): { time: number } {
		return this.#skeleton;
	}

	get physics(): readonly PhysicsConstraint[] {
		return this.#skeleton.physics;
	}

	updateWorld(withPhysics: boolean): void {
		this.#skeleton.updateWorldTransform(withPhysics ? spine.Physics.update : spine.Physics.none);
	}

	constraints(): readonly PosedConstraint[] {
		return this.#skeleton.constraints.map(({ active, appliedPose }) => ({ active, pose: appliedPose }));
	}

	bones(): readonly PosedBone[] {
		return this.#skeleton.bones.map((bone) => ({ data: bone.data, active: bone.active, world: bone.appliedPose }));
	}

	drawOrder(): readonly PosedSlot[] {
		return this.#skeleton.drawOrder.appliedPose.map((slot) => ({ data: slot.data, pose: slot.appliedPose }));
	}

	shape(index: number, room?: Float32Array): Shape | null {
		const slot = this.#slot(index);
		const pose = slot.appliedPose;
		const attachment = pose.attachment;
		if (!slot.bone.active) return null;
		if (attachment instanceof spine.RegionAttachment) {
			const vertices = new Float32Array(8);
			attachment.computeWorldVertices(slot, attachment.getOffsets(pose), vertices, 0, 2);
			return { attachment, vertices, hull: 4, surface: surfaceOf(attachment, pose, QUAD_TRIANGLES) };
		}
		if (attachment instanceof spine.PointAttachment) {
			const { x, y } = attachment.computeWorldPosition(slot.bone.appliedPose, new spine.Vector2());
			const details = { rotation: worldRotation(slot.bone.appliedPose, attachment.rotation) };
			return { attachment, vertices: Float32Array.of(x, y), hull: 1, details };
		}
		if (!(attachment instanceof spine.VertexAttachment)) return null;
		const vertices = room ?? new Float32Array(attachment.worldVerticesLength);
		attachment.computeWorldVertices(this.#skeleton, slot, 0, vertices.length, vertices, 0, 2);
		if (attachment instanceof spine.MeshAttachment) {
			const surface = surfaceOf(attachment, pose, attachment.triangles);
			return { attachment, vertices, hull: attachment.hullLength / 2, surface };
		}
		const details = attachment instanceof spine.PathAttachment ? { closed: attachment.closed } : undefined;
		return { attachment, vertices, hull: vertices.length / 2, details };
	}

	createClipper(): Clipper {
		const clipping = new spine.SkeletonClipping();
		return {
			start: (index) => {
				const slot = this.#slot(index);
				clipping.clipEnd(slot);
				clipping.clipStart(this.#skeleton, slot, slot.appliedPose.attachment as spine.ClippingAttachment);
			},
			pass: (index) => clipping.clipEnd(this.#slot(index)),
			clip: (geometry) => (clipping.isClipping() ? clip(clipping, geometry) : geometry),
		};
	}

	#slot(index: number): spine.Slot {
		return itemAt(this.#skeleton.slots, index);
	}
}

function surfaceOf(
	{ sequence, color }: spine.RegionAttachment | spine.MeshAttachment,
	pose: spine.SlotPose,
	triangles: readonly number[],
): Surface {
	const frame = sequence.resolveIndex(pose);
	const region = itemAt(sequence.regions, frame) as spine.TextureAtlasRegion;
	return { region, color, uvs: sequence.getUVs(frame), triangles };
}

function clip(clipping: spine.SkeletonClipping, geometry: Geometry): Geometry {
	const { vertices, uvs, triangles } = geometry as Record<keyof Geometry, number[]>;
	if (!clipping.clipTrianglesUnpacked(vertices, 0, triangles, triangles.length, uvs)) return geometry;
	return {
		vertices: clipping.clippedVerticesTyped,
		uvs: clipping.clippedUVsTyped,
		triangles: clipping.clippedTrianglesTyped,
	};
}
