import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { Played } from "../../core/protocol/played";
import type { WatchRequest } from "../../runtime/poser";
import type { PoserWorker } from "../worker/poser-worker";
import type { RigLoader } from "./rig-loader";
import type { SessionScope } from "./session-scope";

interface LiveSession extends SessionScope {
	readonly loader: RigLoader;
	readonly playback: { readonly animation: ReadonlySignal<string | null> };
	readonly outfit: { readonly skins: ReadonlySignal<readonly string[]> };
	readonly playedRevision: Signal<number>;
}

/** Typing and dragging bring a new text faster than this, and none of those is worth playing. */
const PAUSE_MS = 300;

/** Plays the animation on show through in a worker of its own, and tells the server what was seen. */
export function playLive(session: LiveSession): void {
	// As text, so that an equal one plays nothing again.
	const wanted = computed(() => {
		const rig = session.loader.ready.value;
		const request: WatchRequest = { animation: session.playback.animation.value, skins: session.outfit.skins.value };
		return typeof rig?.documentVersion === "number" && !rig.outdated && JSON.stringify([request, rig.documentVersion]);
	});
	session.effect(() => {
		if (!wanted.value) return;
		const [request] = JSON.parse(wanted.value);
		const job = new AbortController();
		// What cannot be loaded has its notice from the picture's own loader.
		const start = (): Promise<void> => play(session, request, job.signal).catch(() => undefined);
		const timer = setTimeout(() => start().finally(() => job.abort()), PAUSE_MS);
		return () => {
			clearTimeout(timer);
			job.abort();
		};
	});
}

async function play(session: LiveSession, request: WatchRequest, job: AbortSignal): Promise<void> {
	const { animation, skins = [] } = request;
	const { loader } = session;
	const watch = (poser: PoserWorker): Promise<Played> =>
		poser
			.call("watch", request)
			.catch((error) => ({ animation, observations: [{ kind: "failure", what: `failed. ${errorMessage(error)}` }] }));
	const shown = loader.ready.peek();
	// During a drag, the rig on show is not that of the text.
	const content =
		shown && !shown.selection.trial
			? shown
			: await loader.loadFor(job, { skins, animations: animation === null ? [] : [animation] });
	if (typeof content?.documentVersion !== "number" || content.outdated) return;
	const played = await (content === shown ? loader.askAside(job, shown, watch) : watch(content.poser));
	if (job.aborted) return;
	if (await session.call("played", { version: content.documentVersion, played })) session.playedRevision.value++;
}
