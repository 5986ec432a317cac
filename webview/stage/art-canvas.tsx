import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorMessage } from "../../core/base/error-message";
import type { Frame, FrameSlot, Rgba } from "../../runtime/frame";
import type { RigSession } from "../state/rig-session";
import type { Question } from "../state/session-scope";
import { fitCanvas } from "./canvas-size";
import { FrameRenderer, type WorldView } from "./frame-renderer";
import type { Theme } from "./theme";

const GHOST_OPACITY = 0.3;

interface ArtCanvasProps {
	readonly session: RigSession;
	readonly theme: ReadonlySignal<Theme>;
	readonly ghosts: ReadonlySignal<readonly Frame[]>;
}

export function ArtCanvas(props: ArtCanvasProps): JSX.Element {
	const canvas = useRef<HTMLCanvasElement>(null);
	useLayoutEffect(() => (canvas.current ? keepDrawn(canvas.current, props) : undefined), []);
	return <canvas ref={canvas} class="art-canvas" />;
}

function keepDrawn(canvas: HTMLCanvasElement, { session, theme, ghosts }: ArtCanvasProps): () => void {
	const { picture, pageImages, canDrawArt } = session;
	const { viewport } = session.camera;
	const backdrop = computed(() => parseColor(theme.value.backdrop));
	const onionSkins = session.query(() => askOnionSkins(session));
	const renderer = createRenderer(canvas);
	const contextLost = signal(false);
	canvas.addEventListener("webglcontextlost", () => {
		contextLost.value = true;
	});
	canvas.addEventListener("webglcontextrestored", () => {
		contextLost.value = false;
	});

	let uploaded: unknown;
	const stop = effect(() => {
		const [shown, pages] = [picture.value, pageImages.value];
		try {
			if (!renderer) throw new Error("WebGL is not available here, so this shows wireframes and bones.");
			if (contextLost.value) throw new Error("The graphics context was lost. The art returns when it does.");
			if (pages !== uploaded) renderer.setPages(pages);
			uploaded = pages;
			const { x, y, zoom } = viewport.value;
			const view = { x, y, zoom: zoom * fitCanvas(canvas, viewport.value) };
			renderer.clear(backdrop.value);
			if (shown) {
				const onion = (onionSkins.value.value ?? []).map((ghost) => ({
					...ghost,
					slots: changedSlots(ghost, shown.frame),
				}));
				drawRig(renderer, view, shown.frame, [...onion, ...ghosts.value]);
			}
			session.setNotice("draw", null);
		} catch (error) {
			session.setNotice("draw", { severity: "warning", text: errorMessage(error) });
		}
		canDrawArt.value = renderer !== undefined && !contextLost.value;
		canvas.hidden = !canDrawArt.peek();
	});
	return () => {
		stop();
		renderer?.dispose();
		// A page may have only a few contexts, and each rig makes one.
		canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
	};
}

/** The rig at the keys before and after the playhead, while it is paused. */
function askOnionSkins({ options, playback, loader, poseRequest }: RigSession): Question<Frame[]> | null {
	const rig = loader.ready.value;
	if (!rig || !options.shows("onionSkins") || playback.playing.value) return null;
	const request = poseRequest.value;
	const lapStart = request.time - playback.time.value;
	const keys = [playback.neighbouringKey(-1), playback.neighbouringKey(1)].flatMap((key) => key ?? []);
	const poseAt = (key: number): Promise<Frame> =>
		rig.poser.call("pose", { ...request, time: lapStart + key, loop: false }).then(({ frame }) => frame);
	return () => Promise.all(keys.map(poseAt));
}

/** The ghosts go under all that moves, but over a backdrop of the rig's own that would hide them. */
function drawRig(renderer: FrameRenderer, view: WorldView, frame: Frame, ghosts: readonly Frame[]): void {
	const moving = new Set(ghosts.flatMap(({ slots }) => slots.map(({ name }) => name)));
	const firstMoving = Math.max(
		0,
		frame.slots.findIndex(({ name }) => moving.has(name)),
	);
	renderer.draw({ ...frame, slots: frame.slots.slice(0, firstMoving) }, view);
	for (const ghost of ghosts) renderer.draw(ghost, view, GHOST_OPACITY);
	renderer.draw({ ...frame, slots: frame.slots.slice(firstMoving) }, view);
}

function changedSlots(ghost: Frame, frame: Frame): FrameSlot[] {
	const now = new Map(frame.slots.map((slot) => [slot.name, slot]));
	return ghost.slots.filter(({ name, region, vertices }) => {
		const slot = now.get(name);
		return slot?.region !== region || vertices.some((value, index) => value !== slot.vertices[index]);
	});
}

function createRenderer(canvas: HTMLCanvasElement): FrameRenderer | undefined {
	try {
		return new FrameRenderer(canvas);
	} catch {
		return undefined;
	}
}

/** A canvas reads every syntax that a theme may use. */
function parseColor(color: string): Rgba {
	const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	if (!context) return [0, 0, 0, 0];
	context.fillStyle = color;
	context.fillRect(0, 0, 1, 1);
	const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
	return [red / 255, green / 255, blue / 255, alpha / 255];
}
