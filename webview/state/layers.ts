import { batch, computed } from "@preact/signals";
import { layerWeight } from "../../runtime/playback/layers";
import type { Layer } from "../../runtime/poser";
import { clock } from "./clock";
import { hasFields, isBoolean, isListOf, isNumber, isString } from "./guards";
import { perRig, remembered } from "./remembered";
import { playing } from "./selection";

export interface LayerSettings {
	readonly id: number;
	readonly animation: string;
	readonly weight: number;
	/** The seconds that the layer takes to reach a new weight. */
	readonly rampTime: number;
	readonly additive: boolean;
	/** A layer that does not loop waits for a trigger, and then plays `plays` times. */
	readonly loops: boolean;
	readonly plays: number;
}

/** Where a layer is on the clock. */
interface Run {
	readonly start: number;
	readonly ramp?: Layer["ramp"];
}

const isSettings = hasFields<LayerSettings>({
	id: isNumber,
	animation: isString,
	weight: isNumber,
	rampTime: isNumber,
	additive: isBoolean,
	loops: isBoolean,
	plays: isNumber,
});

/** Each plays over those before it. */
export const layers = remembered("layers", [], isListOf(isSettings));
export const silenced = remembered("layersSilenced", false, isBoolean);

/** By the layer's id. A looping layer without a run has played since time 0. */
const runs = perRig<ReadonlyMap<number, Run>>(new Map());

/** The layers that loop or have been triggered, as the poser takes them. */
export const tracks = computed((): readonly Layer[] =>
	silenced.value ? [] : layers.value.flatMap((layer) => trackOf(layer) ?? []),
);

export function trackOf({ id, animation, weight, additive, loops, plays }: LayerSettings): Layer | undefined {
	const run = runs.value.get(id);
	if (loops) return { animation, weight, additive, ...run };
	return run && { animation, weight, additive, plays, ...run };
}

export function addLayer(animation: string): void {
	const id = Math.max(0, ...layers.value.map((layer) => layer.id)) + 1;
	batch(() => {
		setRun(id, undefined);
		silenced.value = false;
		layers.value = [
			...layers.value,
			{ id, animation, weight: 1, rampTime: 0.2, additive: false, loops: true, plays: 1 },
		];
	});
}

export function removeLayer({ id }: LayerSettings): void {
	layers.value = layers.value.filter((layer) => layer.id !== id);
}

export function moveLayerUp(index: number): void {
	const [above, layer] = layers.value.slice(index - 1, index + 1);
	if (above && layer) layers.value = layers.value.toSpliced(index - 1, 2, layer, above);
}

export function changeLayer(layer: LayerSettings, change: Partial<LayerSettings>): void {
	const track = trackOf(layer);
	batch(() => {
		if (change.loops !== undefined) setRun(layer.id, undefined);
		else if (change.weight !== undefined && track) {
			// A paused clock would never reach the new weight.
			const ramp = playing.value ? rampFrom(layerWeight(track, clock.value), layer) : undefined;
			setRun(layer.id, { start: track.start ?? 0, ramp });
		}
		layers.value = layers.value.map((other) => (other.id === layer.id ? { ...other, ...change } : other));
	});
}

/** Plays a layer from its start, even when it is already playing. */
export function triggerLayer(layer: LayerSettings): void {
	const track = trackOf(layer);
	batch(() => {
		setRun(layer.id, { start: clock.value, ramp: rampFrom(track ? layerWeight(track, clock.value) : 0, layer) });
		playing.value = true;
	});
}

/** Turns off the triggered layers that have played their number of times. */
export function endFinishedLayers(durations: ReadonlyMap<string, number>): void {
	for (const { id, animation, loops, plays } of layers.value) {
		const end = (runs.value.get(id)?.start ?? Infinity) + plays * (durations.get(animation) ?? Infinity);
		if (!loops && clock.value >= end) setRun(id, undefined);
	}
}

/** For when the clock is put back by some seconds and the layers must not notice. */
export function shiftLayers(seconds: number): void {
	if (seconds === 0 || layers.value.length === 0) return;
	const shifted = new Map<number, Run>();
	for (const layer of layers.value) {
		const track = trackOf(layer);
		const ramp = track?.ramp && { ...track.ramp, start: track.ramp.start - seconds };
		if (track) shifted.set(layer.id, { start: (track.start ?? 0) - seconds, ramp });
	}
	runs.value = shifted;
}

/** Puts the looping layers in step with the playhead, and at their weights. */
export function settleLayers(): void {
	for (const { id, loops } of layers.value) if (loops) setRun(id, undefined);
}

export function resetLayers(): void {
	if (runs.value.size > 0) runs.value = new Map();
}

function rampFrom(from: number, { rampTime }: LayerSettings): Layer["ramp"] {
	return { from, start: clock.value, duration: rampTime };
}

function setRun(id: number, run: Run | undefined): void {
	if (!run && !runs.value.has(id)) return;
	const next = new Map(runs.value);
	if (run) next.set(id, run);
	else next.delete(id);
	runs.value = next;
}
