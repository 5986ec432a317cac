import { batch, computed, effect } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { SceneSelection } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { EventKey } from "../../runtime/description";
import type { PageSampling } from "../../runtime/frame";
import { trial } from "../editing/mode";
import { PoserWorker } from "../worker/poser-worker";
import { catchUpWith } from "./catching-up";
import { crossfade } from "./clock";
import { layers } from "./layers";
import { loadBinary } from "./load-binary";
import { setNotice } from "./notices";
import { forcedAttachments } from "./overrides";
import { loadPages, type Page, releasePages } from "./pages";
import { jumpTo } from "./playhead";
import { perRig } from "./remembered";
import { isBinary, revision, rigUri } from "./rig";
import { loadJson, type PoserSource, type RigContent } from "./rig-content";
import { animation, chosenSkins, shownSkins } from "./selection";
import { subject } from "./subject";

/** The last scene that a runtime accepted, with all that is needed to pose and draw it. */
export interface LoadedRig extends RigContent {
	readonly selection: SceneSelection;
	readonly pages: readonly Page[];
	readonly sampling: readonly PageSampling[];
	/** Seconds, for each selected animation. */
	readonly durations: ReadonlyMap<string, number>;
	readonly events: ReadonlyMap<string, readonly EventKey[]>;
}

export const loadedRig = perRig<LoadedRig | null>(null);

/** As text, so that an equal selection asks for nothing. */
const wantedSelection = computed((): string => {
	const pinned = [subject.value?.attachment ?? [], forcedAttachments.value].flat();
	const skins = new Set([...shownSkins.value, ...pinned.map(({ skin }) => skin)]);
	skins.delete("default");
	const played = [animation.value, crossfade.value?.from, ...layers.value.map((layer) => layer.animation)];
	const animations = new Set(played.flatMap((name) => name ?? []));
	return JSON.stringify({
		skins: [...skins],
		animations: [...animations],
		timelines: true,
		trial: trial.value ?? undefined,
	} satisfies SceneSelection);
});

/** The loaded rig, once it holds the skins and animations that are to be shown. */
export const readyRig = computed((): LoadedRig | null => {
	const rig = loadedRig.value;
	const wanted: SceneSelection = JSON.parse(wantedSelection.value);
	const ready =
		wanted.skins.every((name) => rig?.selection.skins.includes(name)) &&
		wanted.animations.every((name) => rig?.selection.animations.includes(name));
	return ready ? rig : null;
});

let poser: PoserWorker | undefined;
let pages: readonly Page[] = [];

/** Loads a new scene whenever the rig or the selection changes. */
export function keepRigLoaded(): void {
	const reload = catchUpWith(async () => {
		const uri = rigUri.value;
		if (uri === null) return;
		try {
			await load(uri);
		} catch (error) {
			if (rigUri.value === uri) explainFailure(errorMessage(error));
		}
	});
	effect(() => {
		revision.value;
		wantedSelection.value;
		reload();
	});
}

/** Loads a selection of the rig on show into a runtime. */
export function loadContent(selection: SceneSelection, poserFor: PoserSource): Promise<RigContent | null> {
	return (isBinary.value ? loadBinary : loadJson)(selection, poserFor);
}

async function load(uri: string): Promise<void> {
	const selection: SceneSelection = JSON.parse(wantedSelection.value);
	const content = await loadContent(selection, stagePoser);
	if (content === null) return;
	const facts = await askRuntime(content);
	if (rigUri.value !== uri) return;

	const previousPages = pages;
	pages = await loadPages(content.atlas?.pages ?? [], pages);
	if (rigUri.value === uri) {
		batch(() => {
			setNotice("load", null);
			loadedRig.value = { ...content, ...facts, selection, pages };
			chosenSkins.value ??= content.scene.openingSkin === undefined ? [] : [content.scene.openingSkin];
			dropUnknownNames(content);
		});
	}
	releasePages(previousPages, pages);
}

async function stagePoser(version: RuntimeVersion): Promise<PoserWorker> {
	if (poser?.alive && poser.version === version) return poser;
	const next = await PoserWorker.start(version);
	poser?.end("Another version's runtime took its place.");
	poser = next;
	return next;
}

async function askRuntime(content: RigContent): Promise<Pick<LoadedRig, "durations" | "events" | "sampling">> {
	const durations = new Map<string, number>();
	const events = new Map<string, readonly EventKey[]>();
	for (const name of content.timelines.keys()) {
		durations.set(name, await content.poser.call("duration", name));
		events.set(name, await content.poser.call("events", name));
	}
	return { durations, events, sampling: await content.poser.call("pages") };
}

/** An animation or a skin may have been renamed or deleted since it was chosen. */
function dropUnknownNames({ scene: { animationNames, skinNames } }: RigContent): void {
	if (animation.value !== null && !animationNames.includes(animation.value)) jumpTo(null, 0);
	const skins = chosenSkins.value;
	if (skins?.some((name) => !skinNames.includes(name))) {
		chosenSkins.value = skins.filter((name) => skinNames.includes(name));
	}
}

function explainFailure(reason: string): void {
	const text = loadedRig.value ? `Showing the last good picture. ${reason}` : reason;
	setNotice("load", { severity: loadedRig.value ? "warning" : "error", text });
}
