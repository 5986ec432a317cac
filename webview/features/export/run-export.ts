import type { Pixels } from "../../../core/protocol/pixels";
import type { Bounds } from "../../../runtime/drawing/bounds";
import type { Frame } from "../../../runtime/frame";
import { frameFrom, timeOfFrame } from "../../state/frames";
import { AS_IN_THE_FILE, type PageImage } from "../../state/pages";
import type { RigSession } from "../../state/rig-session";
import type { Viewport } from "../../state/viewport";
import type { ClipWriter } from "./clip-writer";
import { cropViewport, scaledViewport, viewportAround, widened } from "./export-camera";
import { ExportCanvas } from "./export-canvas";
import type { ExportPlan } from "./export-plan";
import type { Format } from "./export-settings";
import { movieWriter } from "./write-movie";
import { writePngs } from "./write-pngs";
import { framesPerSheet, writeSheets } from "./write-sheets";

export interface ExportProgress {
	readonly step: "Measuring" | "Drawing";
	readonly done: number;
	readonly total: number;
}

interface Job {
	readonly session: RigSession;
	readonly plan: ExportPlan;
	/** Aborted to cancel, and by the caller once the export is over: that frees all that it holds. */
	readonly signal: AbortSignal;
	readonly report: (progress: ExportProgress) => void;
}

/** An animation, ready to be stepped through. */
interface Take {
	readonly name: string;
	readonly times: readonly number[];
	readonly pose: (time: number) => Promise<Frame>;
}

const WRITERS: Readonly<Record<Format, ClipWriter>> = {
	png: writePngs,
	sequence: writePngs,
	sheet: writeSheets,
	gif: movieWriter("gif"),
	webm: movieWriter("webm"),
};

/** It has a runtime and pages of its own, so the stage may go on, and the rig be edited, while it runs. */
export async function runExport(job: Job): Promise<void> {
	const { format, animations } = job.plan;
	const pages = await copyPages(job);
	const takes = await loadTakes(job);
	const isOneFile = animations.length === 1 && format !== "sequence" && format !== "sheet";
	const names = takes.map(({ name }) => name);
	const stems = await job.session.call("beginExport", { names, extension: isOneFile ? format : undefined });
	if (!stems) return;
	try {
		await writeTakes(takes, stems, pages, job);
		job.signal.throwIfAborted();
		await job.session.call("finishExport", null);
	} catch (error) {
		await job.session.call("discardExport", null);
		throw error;
	}
}

async function copyPages({ session: { pageImages }, signal }: Job): Promise<(PageImage | null)[]> {
	if (!pageImages.value.some(Boolean)) throw new Error("This rig has no art to draw.");
	const copy = async (page: PageImage): Promise<PageImage> => {
		const image = await createImageBitmap(page.image, AS_IN_THE_FILE);
		signal.addEventListener("abort", () => image.close());
		return { ...page, image };
	};
	return Promise.all(pageImages.value.map((page) => page && copy(page)));
}

async function loadTakes({ session, plan, signal }: Job): Promise<Take[]> {
	const { request, animations } = plan;
	const layered = (request.layers ?? []).map(({ animation }) => animation);
	const pinned = [request.focus ?? [], request.forced ?? []].flat().map(({ skin }) => skin);
	const selection = {
		skins: [...request.skins, ...pinned],
		animations: [...animations, request.crossfade?.from, ...layered].flatMap((name) => name ?? []),
	};
	const content = await session.loader.loadFor(signal, selection);
	if (!content) throw new Error("The text changed just then. Try again.");
	const { poser } = content;
	const takeOf = async (animation: string | undefined): Promise<Take> => {
		// The setup pose lasts as long as the layers that play over it.
		const played = animation === undefined ? layered : [animation];
		const duration = Math.max(0, ...(await Promise.all(played.map((name) => poser.call("duration", name)))));
		return {
			name: animation ?? "setup",
			times: plan.format === "png" ? [request.time] : frameTimes(duration, plan.fps, plan.loops),
			pose: async (time) => (await poser.call("pose", { ...request, animation, time })).frame,
		};
	};
	return Promise.all(animations.map(takeOf));
}

async function writeTakes(
	takes: readonly Take[],
	stems: readonly string[],
	pages: readonly (PageImage | null)[],
	job: Job,
): Promise<void> {
	const { plan, signal } = job;
	const viewport = await chooseViewport(takes, job);
	const canvas = new ExportCanvas(viewport, plan.backdrop, pages);
	const advance = counter("Drawing", takes, job);
	async function* drawn({ times, pose }: Take): AsyncGenerator<Pixels> {
		for (const time of times) {
			advance();
			yield canvas.draw(await pose(time));
		}
	}
	const shared = { viewport, fps: plan.fps, loops: plan.loops, transparent: plan.backdrop[3] < 1 };
	const save = (path: string, bytes: Uint8Array): Promise<unknown> => job.session.call("writeExport", { path, bytes });
	try {
		for (const [index, take] of takes.entries()) {
			const clip = { ...shared, name: take.name, stem: stems[index] ?? "", frameCount: take.times.length };
			await WRITERS[plan.format](drawn(take), clip, { save, signal });
		}
	} finally {
		canvas.dispose();
	}
}

/** One camera holds every frame of every animation, so that a game can switch between them. */
async function chooseViewport(takes: readonly Take[], job: Job): Promise<Viewport> {
	const { plan, session } = job;
	const framed = plan.viewport ?? plan.crop ?? (await measure(takes, job));
	const viewportAt = (size: number): Viewport => {
		if ("zoom" in framed) return scaledViewport(framed, size);
		return plan.crop ? cropViewport(framed, size, plan.format) : viewportAround(framed, size);
	};
	const longest = Math.max(...takes.map(({ times }) => times.length));
	let { size } = plan;
	while (plan.oneSheet && framesPerSheet(viewportAt(size)) < longest) size--;
	if (size < plan.size) {
		const text = `Frames are ${size} px, not ${plan.size}, so that ${longest} of them fit on one sheet.`;
		session.setNotice("export", { severity: "info", text });
	}
	return viewportAt(size);
}

async function measure(takes: readonly Take[], job: Job): Promise<Bounds> {
	const advance = counter("Measuring", takes, job);
	let bounds: Bounds | undefined;
	for (const { times, pose } of takes) {
		for (const time of times) {
			advance();
			bounds = widened(bounds, await pose(time));
		}
	}
	if (!bounds) throw new Error("Nothing is on show.");
	return bounds;
}

/** Call the result before each frame. It throws once the export is cancelled. */
function counter(step: ExportProgress["step"], takes: readonly Take[], { signal, report }: Job): () => void {
	const total = takes.reduce((sum, { times }) => sum + times.length, 0);
	let done = 0;
	return () => {
		signal.throwIfAborted();
		report({ step, done: done++, total });
	};
}

const MOST_FRAMES = 10_000;

/** A loop leaves out its end, which is its start again. Throws when there would be too many frames. */
function frameTimes(duration: number, fps: number, loops: boolean): number[] {
	const count = Math.max(1, frameFrom(duration, fps) + (loops ? 0 : 1));
	if (count > MOST_FRAMES) throw new Error(`An animation has ${count} frames, and the limit is ${MOST_FRAMES}.`);
	return Array.from({ length: count }, (_, frame) => Math.min(duration, timeOfFrame(frame, fps)));
}
