import type { Bounds } from "../../../runtime/drawing/bounds";
import type { Rgba } from "../../../runtime/frame";
import type { PoseRequest } from "../../../runtime/poser";
import type { LoadedRig } from "../../state/loaded-rig";
import type { Viewport } from "../../state/viewport";
import { type ExportSettings, type Format, RATES } from "./export-settings";

/** All that an export takes from the panel, fixed when it starts. */
export interface ExportPlan {
	readonly format: Format;
	/** Undefined stands for the setup pose. */
	readonly animations: readonly (string | undefined)[];
	readonly request: PoseRequest;
	readonly fps: number;
	readonly loops: boolean;
	readonly size: number;
	/** Whether `size` gives way, so that each animation fits on one sprite sheet. */
	readonly oneSheet: boolean;
	/** With neither, the rig is framed. */
	readonly viewport?: Viewport;
	readonly crop?: Bounds;
	readonly backdrop: Rgba;
}

/** Viewers play a GIF whose frames are shorter than 0.02 s at a fifth of the speed. */
const FASTEST_GIF = 50;

export function exportRate(settings: ExportSettings): number {
	const most = settings.format.value === "gif" ? FASTEST_GIF : RATES.max;
	return Math.min(settings.frameRate.value ?? settings.session.playback.fps.value, most);
}

export function planExport(settings: ExportSettings, { scene }: LoadedRig): ExportPlan {
	const { poseRequest, playback, camera } = settings.session;
	const format = settings.format.value;
	const request = format === "png" ? poseRequest.value : fromTheStart(poseRequest.value);
	const all = format !== "png" && settings.allAnimations.value && scene.animationNames.length > 0;
	const channel = (at: number): number => Number.parseInt(settings.backdrop.value.slice(at, at + 2), 16) / 255;
	return {
		format,
		animations: all ? scene.animationNames : [request.animation],
		request,
		fps: exportRate(settings),
		loops: playback.loop.value,
		size: settings.size.value,
		oneSheet: format === "sheet" && settings.oneSheet,
		viewport: settings.framing.value === "stage" ? camera.viewport.value : undefined,
		crop: (settings.framing.value === "crop" && settings.crop.value) || undefined,
		backdrop: settings.transparent.value ? [0, 0, 0, 0] : [channel(1), channel(3), channel(5), 1],
	};
}

/** Without what belongs to one moment: the cursor's attachment, a crossfade, a triggered layer, a ramp. */
function fromTheStart({ focus: _, crossfade: __, layers = [], ...request }: PoseRequest): PoseRequest {
	const looping = layers.filter(({ plays }) => plays === undefined);
	return {
		...request,
		loop: false,
		layers: looping.map(({ animation, weight, additive }) => ({ animation, weight, additive })),
	};
}
