import { shortestFloat32 } from "../../core/base/float32";
import { timelineKind } from "../adapters/kinds";
import type { Animation } from "../adapters/spine-objects";
import { captureFrame } from "../capture-frame";
import { type Frame, VERTEX_SIZE } from "../frame";
import { keyTimes } from "../inspect/key-times";
import { Player } from "../playback/player";
import type { RuntimeRig } from "../runtime-rig";
import type { CostRequest, WorstFrame } from "./cost";

const FRAME_COSTS = ["verticesDrawn", "triangles", "drawCalls"] as const;

export type FrameCostName = (typeof FRAME_COSTS)[number];

/** The highest of each cost that depends on what is drawn, and the first frame that reaches it. */
export function worstFrames(
	rig: RuntimeRig,
	request: CostRequest,
): Record<FrameCostName, { value: number; worst: WorstFrame }> {
	const nothing = { value: 0, worst: { animation: null, time: 0, skins: [] } as WorstFrame };
	const highest = { verticesDrawn: nothing, triangles: nothing, drawCalls: nothing };
	/** Returns the vertices drawn at the last of `times`. */
	const visit = (animation: string | undefined, skins: readonly string[], times: readonly number[]): number => {
		const player = new Player(rig, { animation, skins });
		let vertices = 0;
		for (const time of times) {
			player.poseWithoutPhysics(time);
			const costs = frameCosts(captureFrame(rig, player.skeleton, {}));
			const worst = { animation: animation ?? null, time, skins };
			for (const name of FRAME_COSTS) {
				if (costs[name] > highest[name].value) highest[name] = { value: costs[name], worst };
			}
			vertices = costs.verticesDrawn;
		}
		return vertices;
	};

	const outfits = (request.skins ? [request.skins] : rig.data.skins.map(({ name }) => [name]))
		.map((skins) => ({ skins, setupVertices: visit(undefined, skins, [0]) }))
		.sort((a, b) => b.setupVertices - a.setupVertices);
	const everyFrame = changesBetweenKeys(rig);
	const animations = request.animations?.flatMap((name) => rig.findAnimation(name) ?? []) ?? rig.animations();
	const samples = animations
		.map((animation) => ({ name: animation.name, times: sampleTimes(rig, animation, everyFrame) }))
		.filter(({ times }) => times.length > 0);
	const framesAnOutfit = samples.reduce((sum, { times }) => sum + times.length, 0);
	for (const { skins } of outfits.slice(0, Math.ceil(MOST_FRAMES / framesAnOutfit))) {
		for (const { name, times } of samples) visit(name, skins, times);
	}
	return highest;
}

/** Skins times animations can run into millions of frames. Past this many, only the heaviest skins are animated. */
const MOST_FRAMES = 10_000;
/** The most times that are tried in one animation, for its keys and again for its frames. */
const MOST_SAMPLES = 600;
const SWITCHING_TIMELINES = new Set(["attachment", "sequence", "drawOrder", "drawOrderFolder"]);

/** Clipping makes new triangles as things move, a slider switches attachments, and a sequence can change page. */
function changesBetweenKeys(rig: RuntimeRig): boolean {
	return (
		rig.constraints.some(({ kind }) => kind === "slider") ||
		[...rig.attachments()].some(
			({ attachment }) => rig.kindOf(attachment) === "clipping" || (attachment.sequence?.regions.length ?? 0) > 1,
		)
	);
}

/** None for an animation that always costs what the setup pose does. */
function sampleTimes(rig: RuntimeRig, { timelines, duration }: Animation, everyFrame: boolean): number[] {
	const switching = timelines.filter((timeline) =>
		SWITCHING_TIMELINES.has(timelineKind(rig.adapter.classes, timeline)),
	);
	if (switching.length === 0 && !everyFrame) return [];
	const keys = [...new Set(switching.flatMap(keyTimes))];
	const stride = Math.ceil(keys.length / MOST_SAMPLES);
	const step = Math.max(1 / rig.fps, duration / MOST_SAMPLES);
	const frameCount = everyFrame ? Math.round(duration / step) : 0;
	const frames = Array.from({ length: frameCount }, (_, frame) =>
		shortestFloat32(Math.min((frame + 1) * step, duration)),
	);
	return [...new Set([0, ...keys.filter((_, index) => index % stride === 0), ...frames])].sort((a, b) => a - b);
}

/** A slot with no image counts as unclipped, and as on the first page. */
function frameCosts({ slots }: Frame): Record<FrameCostName, number> {
	const costs = { verticesDrawn: 0, triangles: 0, drawCalls: 0 };
	let lastBatch: string | undefined;
	for (const { mesh, vertices, triangles, blend } of slots) {
		const corners = (mesh?.triangles ?? triangles).length;
		if (corners === 0) continue;
		costs.verticesDrawn += mesh ? mesh.vertices.length / VERTEX_SIZE : vertices.length / 2;
		costs.triangles += corners / 3;
		const batch = `${mesh?.page ?? 0} ${blend}`;
		if (batch !== lastBatch) costs.drawCalls++;
		lastBatch = batch;
	}
	return costs;
}
