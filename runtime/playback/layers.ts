import type { Layer } from "../poser";

/** A layer's weight at a time. */
export function layerWeight({ weight, ramp }: Layer, time: number): number {
	if (!ramp || time >= ramp.start + ramp.duration) return weight;
	if (time <= ramp.start) return ramp.from;
	return ramp.from + ((weight - ramp.from) * (time - ramp.start)) / ramp.duration;
}

/** Whether a layer has any effect at a time. `duration` is that of its animation. */
export function isLayerOn(layer: Layer, duration: number, time: number): boolean {
	const elapsed = time - (layer.start ?? 0);
	const finished = layer.plays !== undefined && elapsed >= layer.plays * duration;
	return elapsed >= 0 && !finished && layerWeight(layer, time) > SKIPPED_WEIGHT;
}

const SKIPPED_WEIGHT = 0.001;
