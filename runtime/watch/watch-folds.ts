import { memoised } from "../../core/base/memoised";
import { signedArea } from "../../core/base/signed-area";
import type { Fold } from "../../core/protocol/played";
import type { AttachmentAddress } from "../../core/protocol/subject";
import type { SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import type { Attachment, SlotPose } from "../adapters/spine-objects";
import { weightsByBone } from "../inspect/influences";
import type { RuntimeRig } from "../runtime-rig";
import { determinantOf, type Performance, type Watcher } from "./performance";

/** Real meshes fold a sliver all the time, at every knee. */
const LEAST_SHARE = 0.05;

/** Finds, for each mesh, the frame in which most of it is turned over from how it lies in the setup pose. */
export function watchFolds(performance: Performance): Watcher {
	const { rig, skeleton, slots, skins } = performance;
	const inSetup = memoised(() => setupSkeleton(rig, skins));
	const skeletonInSetup = (): SkeletonInstance => inSetup(rig);
	const worst = new Map<Attachment, Fold>();

	function lookAt(slot: number, pose: SlotPose, attachment: Attachment, time: number): void {
		const mesh = setupMeshOf(attachment, slot, rig, skeletonInSetup);
		const scale = mesh && areaScaleOf(mesh, performance);
		if (!mesh || !scale) return;
		const before = worst.get(attachment);
		const share = turnedShare(mesh, skeleton, slot, scale);
		if (!(share > (before?.share ?? LEAST_SHARE))) return;
		const { area, triangles } = turnedTriangles(mesh, scale);
		const deform = pose.deform.splice(0);
		const isByDeform = deform.length > 0 && turnedShare(mesh, skeleton, slot, scale) < share / 2;
		for (const number of deform) pose.deform.push(number);
		worst.set(attachment, {
			kind: "fold",
			...performance.seenAt(time),
			attachment: mesh.address,
			share,
			shareOfRig: area / Math.max(area, areaDrawn(performance)),
			triangles,
			isByDeform,
			bones: mesh.carriers.map(({ name }) => name),
			drivers: before?.drivers ?? performance.driversOf([attachment]),
		});
	}

	return {
		look(time): void {
			for (const { data, pose } of slots) {
				const attachment = pose.getAttachment();
				// With neither weights nor a deform, a mesh moves as one piece.
				const canFold = attachment && (attachment.bones || pose.deform.length > 0);
				if (canFold && pose.color.a > 0) lookAt(data.index, pose, attachment, time);
			}
		},
		report: () => [...worst.values()],
	};
}

/** A mesh in the setup pose. */
interface SetupMesh {
	readonly address: AttachmentAddress;
	/** Its vertices in the frame that was last measured. Making a typed array for each would take longer than that. */
	readonly posed: Float32Array;
	readonly triangles: Uint32Array;
	/** By `signedArea`, for each triangle. */
	readonly areas: Float64Array;
	readonly wholeArea: number;
	/** The bones that it follows, each with its determinant. */
	readonly carriers: readonly { readonly index: number; readonly name: string; readonly determinant: number }[];
}

function setupSkeleton(rig: RuntimeRig, skins: readonly string[]): SkeletonInstance {
	const skeleton = rig.createSkeleton(skins);
	skeleton.setupPose();
	skeleton.updateWorld(false);
	return skeleton;
}

/** Undefined for an attachment that is no mesh. */
const setupMeshOf = memoised(
	(attachment: Attachment, slot: number, rig: RuntimeRig, inSetup: () => SkeletonInstance): SetupMesh | undefined => {
		const skeleton = inSetup();
		for (const pose of skeleton.slotPoses(slot)) pose.setAttachment(attachment);
		const [shape, address] = [skeleton.shape(slot), rig.addressOf(attachment)];
		if (!shape?.surface || !address) return undefined;
		const triangles = Uint32Array.from(shape.surface.triangles);
		const areas = areasOf(shape.vertices, triangles);
		const weighted = weightsByBone(rig, address);
		const carriers = skeleton
			.bones()
			.filter(({ data }) => weighted.has(data.name))
			.map(({ data: { index, name }, world }) => ({ index, name, determinant: determinantOf(world) }));
		return { address, posed: shape.vertices, triangles, areas, wholeArea: wholeOf(areas), carriers };
	},
);

/** How its bones scale the mesh's area, which is negative when they mirror it. 0 when only some of them do. */
function areaScaleOf({ carriers }: SetupMesh, { bones }: Performance): number {
	let sum = 0;
	for (const { index, determinant } of carriers) {
		const scale = determinantOf(itemAt(bones, index).world) / determinant;
		if (!(scale * sum >= 0)) return 0;
		sum += scale;
	}
	return Math.abs(sum) > 1e-6 ? sum / carriers.length : 0;
}

/** How much of the mesh is turned over now. One that is squashed, as a shut eyelid is, is measured against its full size. */
function turnedShare(mesh: SetupMesh, skeleton: SkeletonInstance, slot: number, scale: number): number {
	const { posed, triangles, areas } = mesh;
	if (!skeleton.shape(slot, posed)) return 0;
	let whole = 0;
	let turned = 0;
	for (let triangle = 0; triangle < areas.length; triangle++) {
		const area = signedArea(posed, triangles, triangle);
		whole += Math.abs(area);
		if (area * scale * (areas[triangle] ?? 0) < 0) turned += Math.abs(area);
	}
	return turned / Math.max(whole, mesh.wholeArea * Math.abs(scale));
}

/** Those of the frame that was last measured, and their area. */
function turnedTriangles(mesh: SetupMesh, scale: number): { triangles: number[]; area: number } {
	const turned = { triangles: [] as number[], area: 0 };
	for (let triangle = 0; triangle < mesh.areas.length; triangle++) {
		const area = signedArea(mesh.posed, mesh.triangles, triangle);
		if (area * scale * (mesh.areas[triangle] ?? 0) >= 0) continue;
		turned.triangles.push(triangle);
		turned.area += Math.abs(area);
	}
	return turned;
}

function areaDrawn({ slots, skeleton }: Performance): number {
	return slots.reduce((sum, { data, pose }) => {
		const shape = pose.color.a > 0 ? skeleton.shape(data.index) : null;
		return shape?.surface ? sum + wholeOf(areasOf(shape.vertices, new Uint32Array(shape.surface.triangles))) : sum;
	}, 0);
}

function areasOf(vertices: Float32Array, triangles: Uint32Array): Float64Array {
	return new Float64Array(triangles.length / 3).map((_, triangle) => signedArea(vertices, triangles, triangle));
}

function wholeOf(areas: Float64Array): number {
	return areas.reduce((sum, area) => sum + Math.abs(area), 0);
}
