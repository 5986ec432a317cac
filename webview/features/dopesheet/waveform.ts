import { type ReadonlySignal, signal } from "@preact/signals";
import { memoised } from "../../../core/base/memoised";

const PEAKS_A_SECOND = 1000;
/** A few milliseconds of work, after which the panel gets its turn. */
const PEAKS_A_TURN = 10_000;

/** How loud a sound is through its length, at every zoom. */
export class Waveform {
	/** The first has a peak for each millisecond, and each of the others half as many as the one before. */
	private readonly levels: Float32Array[];
	private readonly highest: number;

	constructor(
		readonly seconds: number,
		peaks: Float32Array,
	) {
		this.levels = [peaks];
		let level = peaks;
		while (level.length > 1) {
			level = halved(level);
			this.levels.push(level);
		}
		this.highest = level[0] || 1;
	}

	/** The peak between two times, as a share of the sound's highest. It takes as long for any span. */
	peak(from: number, to: number): number {
		const depth = Math.max(0, Math.floor(Math.log2((to - from) * PEAKS_A_SECOND)) - 1);
		const usable = Math.min(depth, this.levels.length - 1);
		const [peaks = [], rate] = [this.levels[usable], PEAKS_A_SECOND / 2 ** usable];
		const end = Math.min(peaks.length, to * rate);
		let peak = 0;
		for (let at = Math.max(0, Math.floor(from * rate)); at < end; at++) peak = Math.max(peak, peaks[at] ?? 0);
		return peak / this.highest;
	}
}

/** Undefined until the whole sound has been measured. */
export const waveformOf = memoised((sound: AudioBuffer): ReadonlySignal<Waveform | undefined> => {
	const waveform = signal<Waveform | undefined>(undefined);
	void measure(sound).then((peaks) => {
		waveform.value = new Waveform(sound.duration, peaks);
	});
	return waveform;
});

async function measure(sound: AudioBuffer): Promise<Float32Array> {
	const samplesAPeak = sound.sampleRate / PEAKS_A_SECOND;
	const peaks = new Float32Array(Math.ceil(sound.length / samplesAPeak));
	for (let channel = 0; channel < sound.numberOfChannels; channel++) {
		const samples = sound.getChannelData(channel);
		for (let index = 0; index < peaks.length; index++) {
			if (index % PEAKS_A_TURN === 0) await new Promise((resolve) => setTimeout(resolve));
			const [start, end] = [Math.floor(index * samplesAPeak), Math.floor((index + 1) * samplesAPeak)];
			peaks[index] = Math.max(peaks[index] ?? 0, loudest(samples, start, Math.min(end, samples.length)));
		}
	}
	return peaks;
}

function loudest(samples: Float32Array, start: number, end: number): number {
	let peak = 0;
	for (let at = start; at < end; at++) peak = Math.max(peak, Math.abs(samples[at] ?? 0));
	return peak;
}

function halved(peaks: Float32Array): Float32Array {
	const half = new Float32Array(Math.ceil(peaks.length / 2));
	for (let at = 0; at < half.length; at++) half[at] = Math.max(peaks[2 * at] ?? 0, peaks[2 * at + 1] ?? 0);
	return half;
}
