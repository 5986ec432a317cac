import type { Locator } from "playwright-core";

const SAMPLE_RATE = 8000;

/** A WAV file of one steady tone. */
export function tone(hertz: number, seconds: number): Buffer {
	const samples = Int16Array.from(
		{ length: seconds * SAMPLE_RATE },
		(_, index) => 16_000 * Math.sin((2 * Math.PI * hertz * index) / SAMPLE_RATE),
	);
	const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
	const [monoPcm, twoBytesOf16Bits] = [0x1_0001, 0x10_0002];
	return Buffer.concat([
		...[Buffer.from("RIFF"), words(36 + samples.byteLength), Buffer.from("WAVE")],
		...[Buffer.from("fmt "), words(16, monoPcm, SAMPLE_RATE, SAMPLE_RATE * 2, twoBytesOf16Bits)],
		...[Buffer.from("data"), words(samples.byteLength), Buffer.from(samples.buffer)],
	]);
}

export interface Heard {
	/** Of the decoded file, to the nearest hundred. */
	hertz: number;
	/** Seconds into the file. */
	offset: number;
	/** The playhead in the screen refresh before the sound started, and in the one after. */
	before: number;
	after?: number;
	/** Whether it has reached each speaker. */
	left?: boolean;
	right?: boolean;
}

/** Taps the page's own Web Audio, which runs as it would. The result gives what has been started since. */
export async function listen(timeSlider: Locator): Promise<() => Promise<Heard[]>> {
	await timeSlider.evaluate(() => {
		const heard = [];
		Object.assign(window, { heard });
		const playhead = () => document.querySelector<HTMLInputElement>('[aria-label="Time"]').valueAsNumber;
		const [node, source] = [AudioNode.prototype, AudioBufferSourceNode.prototype];
		window.untapped ??= { connect: node.connect, start: source.start };
		const { connect, start } = window.untapped;
		let lastOutput: AudioNode;
		node.connect = function (...args) {
			if (args[0] instanceof AudioDestinationNode) lastOutput = this;
			return connect.apply(this, args);
		};
		source.start = function (when, offset = 0) {
			const samples = this.buffer.getChannelData(0);
			const waves = samples.filter((sample, index) => sample >= 0 && samples[index - 1] < 0).length;
			const sound: Heard = { hertz: Math.round(waves / this.buffer.duration / 100) * 100, offset, before: playhead() };
			heard.push(sound);
			requestAnimationFrame(() => (sound.after = playhead()));
			const channels = lastOutput.connect(new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
			["left", "right"].forEach((speaker, channel) => {
				const meter = channels.connect(new AnalyserNode(this.context), channel) as AnalyserNode;
				const wave = new Float32Array(meter.fftSize);
				const timer = setInterval(() => {
					meter.getFloatTimeDomainData(wave);
					sound[speaker] ||= wave.some((sample) => Math.abs(sample) > 0.01);
				}, 20);
				this.addEventListener("ended", () => clearInterval(timer));
			});
			start.call(this, when, offset);
		};
	});
	return () => timeSlider.evaluate(() => window.heard);
}
