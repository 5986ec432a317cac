import type * as Spine from "spine-core-4.2";
import { RUNTIME_TRAITS, type RuntimeVersion } from "../../core/protocol/version";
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

export type ClassicSpine = typeof Spine;

/** A skeleton of spine-core 4.0, 4.1 or 4.2. */
export class ClassicSkeleton implements SkeletonInstance {
	readonly #version: RuntimeVersion;
	readonly #spine: ClassicSpine;
	readonly #skeleton: Spine.Skeleton;
	readonly #state: Spine.AnimationState;

	constructor(version: RuntimeVersion, spine: ClassicSpine, data: Spine.SkeletonData, skins: readonly Spine.Skin[]) {
		this.#version = version;
		this.#spine = spine;
		this.#skeleton = new spine.Skeleton(data);
		this.#state = new spine.AnimationState(new spine.AnimationStateData(data));
		const outfit = new spine.Skin("combined");
		for (const skin of skins) outfit.addSkin(skin);
		this.#skeleton.setSkin(outfit);
	}

	setupPose(): void {
		this.#skeleton.setToSetupPose();
	}

	slotPoses(slot: number): readonly SlotPose[] {
		return [this.#slot(slot)];
	}

	setTrack(track: number, animation: Spine.Animation, additive: boolean): TrackEntry {
		const entry = this.#state.setAnimationWith(track, animation, false);
		if (additive) entry.mixBlend = this.#spine.MixBlend.add;
		return entry;
	}

	clearTracks(): void {
		this.#state.clearTracks();
	}

	applyTracks(): void {
		this.#state.apply(this.#skeleton);
	}

	holdSlider(): void {
		// Sliders came with 4.3.
	}

	get clock(): { time: number } {
		return this.#skeleton;
	}

	get physics(): readonly PhysicsConstraint[] {
		// Physics came with 4.2.
		return this.#skeleton.physicsConstraints ?? [];
	}

	updateWorld(withPhysics: boolean): void {
		this.#skeleton.updateWorldTransform(this.#spine.Physics?.[withPhysics ? "update" : "none"]);
	}

	constraints(): readonly PosedConstraint[] {
		const { ikConstraints, transformConstraints, pathConstraints, physicsConstraints = [] } = this.#skeleton;
		return [...ikConstraints, ...transformConstraints, ...pathConstraints, ...physicsConstraints].map((pose) => ({
			active: pose.active,
			pose,
		}));
	}

	bones(): readonly PosedBone[] {
		return this.#skeleton.bones.map((bone) => ({ data: bone.data, active: bone.active, world: bone }));
	}

	drawOrder(): readonly PosedSlot[] {
		return this.#skeleton.drawOrder.map((slot) => ({ data: slot.data, pose: slot }));
	}

	shape(index: number, room?: Float32Array): Shape | null {
		const spine = this.#spine;
		const slot = this.#slot(index);
		const attachment = slot.getAttachment();
		if (!slot.bone.active) return null;
		if (attachment instanceof spine.RegionAttachment) {
			const vertices = new Float32Array(8);
			const owner = RUNTIME_TRAITS.regionTakesBone[this.#version] ? (slot.bone as unknown as Spine.Slot) : slot;
			attachment.computeWorldVertices(owner, vertices, 0, 2);
			return { attachment, vertices, hull: 4, surface: surfaceOf(attachment, QUAD_TRIANGLES) };
		}
		if (attachment instanceof spine.PointAttachment) {
			const { x, y } = attachment.computeWorldPosition(slot.bone, new spine.Vector2());
			const details = { rotation: worldRotation(slot.bone, attachment.rotation) };
			return { attachment, vertices: Float32Array.of(x, y), hull: 1, details };
		}
		if (!(attachment instanceof spine.VertexAttachment)) return null;
		const vertices = room ?? new Float32Array(attachment.worldVerticesLength);
		attachment.computeWorldVertices(slot, 0, vertices.length, vertices, 0, 2);
		if (attachment instanceof spine.MeshAttachment) {
			const surface = surfaceOf(attachment, attachment.triangles);
			return { attachment, vertices, hull: attachment.hullLength / 2, surface };
		}
		const details = attachment instanceof spine.PathAttachment ? { closed: attachment.closed } : undefined;
		return { attachment, vertices, hull: vertices.length / 2, details };
	}

	createClipper(): Clipper {
		const clipping = new this.#spine.SkeletonClipping();
		return {
			start: (index) => {
				const slot = this.#slot(index);
				clipping.clipStart(slot, slot.getAttachment() as Spine.ClippingAttachment);
			},
			pass: (index) => clipping.clipEndWithSlot(this.#slot(index)),
			clip: (geometry) => (clipping.isClipping() ? this.#clip(clipping, geometry) : geometry),
		};
	}

	/** Only the form of `clipTriangles` that interleaves x, y, RGBA, u, v is in all three versions. */
	#clip(clipping: Spine.SkeletonClipping, geometry: Geometry): Geometry {
		const { vertices, uvs, triangles } = geometry as Record<keyof Geometry, number[]>;
		const color = this.#spine.Color.WHITE;
		if (!RUNTIME_TRAITS.clippingTakesLength[this.#version])
			clipping.clipTriangles(vertices, triangles, triangles.length, uvs, color, color, false);
		else clipping.clipTriangles(vertices, vertices.length, triangles, triangles.length, uvs, color, color, false);
		return {
			vertices: clipping.clippedVertices.filter((_, index) => index % 8 < 2),
			uvs: clipping.clippedVertices.filter((_, index) => index % 8 >= 6),
			triangles: clipping.clippedTriangles,
		};
	}

	#slot(index: number): Spine.Slot {
		return itemAt(this.#skeleton.slots, index);
	}
}

/** Call it after `computeWorldVertices`, which moves a sequence's region and UVs to the frame on show. */
function surfaceOf(attachment: Spine.RegionAttachment | Spine.MeshAttachment, triangles: readonly number[]): Surface {
	const { region, color, uvs } = attachment;
	return { region: region as Spine.TextureAtlasRegion, color, uvs, triangles };
}
