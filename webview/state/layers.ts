import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { isLayerOn, layerWeight } from "../../runtime/playback/layers";
import type { Layer } from "../../runtime/poser";
import type { SessionScope } from "./session-scope";

const SETTINGS = v.object({
	id: v.number(),
	animation: v.string(),
	weight: v.number(),
	/** The seconds that the layer takes to reach a new weight. */
	rampTime: v.number(),
	additive: v.boolean(),
	/** A layer that does not loop waits for a trigger, and then plays `plays` times. */
	loops: v.boolean(),
	plays: v.number(),
});

export type LayerSettings = Readonly<v.InferOutput<typeof SETTINGS>>;

/** Where a layer is on the clock. */
interface Run {
	readonly start: number;
	readonly ramp?: Layer["ramp"];
}

/** The animations that play over the one on show. */
export class Layers {
	/** Each plays over those before it. */
	readonly list = this.scope.remember("layers", [], v.array(SETTINGS));
	readonly silenced = this.scope.remember("layersSilenced", false, v.boolean());
	/** By the layer's id. A looping layer without a run has played since time 0. */
	private readonly runs = signal<ReadonlyMap<number, Run>>(new Map());

	/** The layers that loop or have been triggered, as the poser takes them. */
	readonly tracks = computed((): readonly Layer[] =>
		this.silenced.value ? [] : this.list.value.flatMap((layer) => this.trackOf(layer) ?? []),
	);

	constructor(
		private readonly scope: SessionScope,
		private readonly clock: ReadonlySignal<number>,
		private readonly playing: Signal<boolean>,
	) {}

	/** The weight that a layer has at this moment, which ramps and triggers change. */
	weightNow(layer: LayerSettings): number {
		const [track, now] = [this.silenced.value ? undefined : this.trackOf(layer), this.clock.value];
		const duration = this.scope.rig.value?.durations.get(layer.animation) ?? 0;
		return track && isLayerOn(track, duration, now) ? layerWeight(track, now) : 0;
	}

	add(animation: string): void {
		const id = Math.max(0, ...this.list.value.map((layer) => layer.id)) + 1;
		const layer = { id, animation, weight: 1, rampTime: 0.2, additive: false, loops: true, plays: 1 };
		batch(() => {
			this.setRun(id, undefined);
			this.silenced.value = false;
			this.list.value = [...this.list.value, layer];
		});
	}

	remove({ id }: LayerSettings): void {
		this.list.value = this.list.value.filter((layer) => layer.id !== id);
	}

	moveUp(index: number): void {
		const [above, layer] = this.list.value.slice(index - 1, index + 1);
		if (above && layer) this.list.value = this.list.value.toSpliced(index - 1, 2, layer, above);
	}

	change(layer: LayerSettings, change: Partial<LayerSettings>): void {
		const track = this.trackOf(layer);
		batch(() => {
			if (change.loops !== undefined) this.setRun(layer.id, undefined);
			else if (change.weight !== undefined && track) {
				// A paused clock would never reach the new weight.
				this.setRun(layer.id, { start: track.start ?? 0, ramp: this.playing.value ? this.rampOf(layer) : undefined });
			}
			this.list.value = this.list.value.map((other) => (other.id === layer.id ? { ...other, ...change } : other));
		});
	}

	/** Plays a layer from its start, even when it is already playing. */
	trigger(layer: LayerSettings): void {
		batch(() => {
			this.setRun(layer.id, { start: this.clock.value, ramp: this.rampOf(layer) });
			this.playing.value = true;
		});
	}

	/** Turns off the triggered layers that have played their number of times. */
	endFinished(): void {
		for (const { id, animation, loops, plays } of this.list.value) {
			const duration = this.scope.rig.value?.durations.get(animation) ?? Infinity;
			const end = (this.runs.value.get(id)?.start ?? Infinity) + plays * duration;
			if (!loops && this.clock.value >= end) this.setRun(id, undefined);
		}
	}

	/** For when the clock is put back by some seconds and the layers must not notice. */
	shift(seconds: number): void {
		for (const layer of seconds === 0 ? [] : this.list.value) {
			const track = this.trackOf(layer);
			const ramp = track?.ramp && { ...track.ramp, start: track.ramp.start - seconds };
			if (track) this.setRun(layer.id, { start: (track.start ?? 0) - seconds, ramp });
		}
	}

	/** Puts the looping layers in step with the playhead, and at their weights. */
	settle(): void {
		for (const { id, loops } of this.list.value) if (loops) this.setRun(id, undefined);
	}

	reset(): void {
		if (this.runs.value.size > 0) this.runs.value = new Map();
	}

	private trackOf({ id, animation, weight, additive, loops, plays }: LayerSettings): Layer | undefined {
		const run = this.runs.value.get(id);
		if (loops) return { animation, weight, additive, ...run };
		return run && { animation, weight, additive, plays, ...run };
	}

	/** A ramp that starts now, from the weight that the layer has. */
	private rampOf(layer: LayerSettings): Layer["ramp"] {
		const [track, start] = [this.trackOf(layer), this.clock.value];
		return { from: track ? layerWeight(track, start) : 0, start, duration: layer.rampTime };
	}

	private setRun(id: number, run: Run | undefined): void {
		const next = new Map(this.runs.value);
		if (run) this.runs.value = next.set(id, run);
		else if (next.delete(id)) this.runs.value = next;
	}
}
