import { batch, computed, effect } from "@preact/signals";
import { errorMessage } from "../../core/protocol/error-message";
import { latestOnly } from "../../core/protocol/latest-only";
import type { PanelScene } from "../../core/protocol/panel-messages";
import type { Scene, SceneSelection } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { PageSampling } from "../../runtime/frame";
import { callHost } from "../host";
import { PoserWorker } from "../worker/poser-worker";
import { setNotice } from "./notices";
import { loadPages, type Page, releasePages } from "./pages";
import { perRig } from "./remembered";
import { revision, rigUri } from "./rig";
import { animation, chosenSkins, shownSkins } from "./selection";
import { subject } from "./subject";

/** The last scene that a runtime accepted, with all that is needed to pose and draw it. */
export interface LoadedRig extends Pick<PanelScene, "art" | "budgets"> {
	readonly scene: Scene;
	readonly selection: SceneSelection;
	readonly poser: PoserWorker;
	readonly pages: readonly Page[];
	readonly sampling: readonly PageSampling[];
	/** Seconds, for each animation of the scene. */
	readonly durations: ReadonlyMap<string, number>;
}

export const loadedRig = perRig<LoadedRig | null>(null);

/** As text, so that an equal selection asks for nothing. */
const wantedSelection = computed((): string => {
	const focusSkin = subject.value?.attachment?.skin ?? "default";
	const skins = new Set([...shownSkins.value, focusSkin]);
	skins.delete("default");
	const animations = animation.value === null ? [] : [animation.value];
	return JSON.stringify({ skins: [...skins], animations } satisfies SceneSelection);
});

/** The loaded rig, once it holds the skins and animations that are to be shown. */
export const readyRig = computed((): LoadedRig | null => {
	const rig = loadedRig.value;
	const wanted: SceneSelection = JSON.parse(wantedSelection.value);
	const ready =
		wanted.skins.every((name) => rig?.selection.skins.includes(name)) &&
		wanted.animations.every((name) => rig?.durations.has(name));
	return ready ? rig : null;
});

let poser: PoserWorker | undefined;
let pages: readonly Page[] = [];

/** Loads a new scene whenever the rig or the selection changes. */
export function keepRigLoaded(): void {
	const reload = latestOnly(async () => {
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

async function load(uri: string): Promise<void> {
	const selection: SceneSelection = JSON.parse(wantedSelection.value);
	const result = await callHost("scene", selection);
	if (result === null || rigUri.value !== uri) return;
	if ("refusal" in result) throw new Error(result.refusal);
	const { scene, art, budgets } = result;

	const previousPages = pages;
	const [worker, nextPages] = await Promise.all([poserFor(scene.version), loadPages(art, pages)]);
	const durations = await loadInto(worker, scene, art.atlas?.text ?? null);
	const sampling = await worker.call("pages");
	pages = nextPages;
	if (rigUri.value === uri) {
		batch(() => {
			setNotice("load", null);
			loadedRig.value = { scene, selection, art, budgets, poser: worker, pages, sampling, durations };
			chosenSkins.value ??= scene.openingSkin === undefined ? [] : [scene.openingSkin];
			dropUnknownNames(scene);
		});
	}
	releasePages(previousPages, pages);
}

async function poserFor(version: RuntimeVersion): Promise<PoserWorker> {
	if (poser?.alive && poser.version === version) return poser;
	const next = await PoserWorker.start(version);
	poser?.end("Another version's runtime took its place.");
	poser = next;
	return next;
}

async function loadInto(worker: PoserWorker, scene: Scene, atlas: string | null): Promise<Map<string, number>> {
	try {
		await worker.call("load", scene, atlas);
		const durations = new Map<string, number>();
		for (const { name } of scene.animations) durations.set(name, await worker.call("duration", name));
		return durations;
	} catch (error) {
		throw new Error(`The Spine ${scene.version} runtime could not load this rig. ${errorMessage(error)}`);
	}
}

/** An animation or a skin may have been renamed or deleted since it was chosen. */
function dropUnknownNames({ animationNames, skinNames }: Scene): void {
	if (animation.value !== null && !animationNames.includes(animation.value)) animation.value = null;
	const skins = chosenSkins.value;
	if (skins?.some((name) => !skinNames.includes(name))) {
		chosenSkins.value = skins.filter((name) => skinNames.includes(name));
	}
}

function explainFailure(reason: string): void {
	const text = loadedRig.value ? `Showing the last good picture. ${reason}` : reason;
	setNotice("load", { severity: loadedRig.value ? "warning" : "error", text });
}
