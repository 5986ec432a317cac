import { untracked } from "@preact/signals";
import * as v from "valibot";
import { clamped } from "../../../core/base/numbers";
import type { EventKey } from "../../../runtime/description";
import type { RigSession } from "../../state/rig-session";
import type { SoundFile, SoundFiles } from "../../state/sound-files";

/** The sounds of the loaded animations' events. They stop with the playhead, and go on from where it starts. */
export class Sounds {
	readonly isOn = this.session.remember("sound", true, v.boolean());
	private context: AudioContext | undefined;
	private readonly sounding = new Set<AudioBufferSourceNode>();

	constructor(
		private readonly session: RigSession,
		private readonly files: SoundFiles,
	) {
		const { playing, animation, speed, events } = session.playback;
		session.effect(() => {
			const stops = this.isOn.value ? Array.from(files.value.values(), (file) => this.follow(file)) : [];
			return () => {
				for (const stop of stops) stop();
			};
		});
		session.effect(() => {
			if (!playing.value || !this.isOn.value) return undefined;
			animation.value;
			speed.value;
			untracked(() => this.catchUp(events.value));
			return () => this.stop();
		});
		session.ended.addEventListener("abort", () => this.context?.close());
	}

	/** Starts the sounds of the events that the playhead has passed, part of the way in. */
	private catchUp(events: readonly EventKey[]): void {
		const now = this.session.playback.time.value;
		for (const event of events) if (event.time < now) this.play(event, now - event.time);
	}

	/** Plays an event's sound from `offset` seconds into it, if its file was found. */
	play({ audio, volume, balance }: EventKey, offset: number): void {
		const buffer = audio && this.isOn.value ? this.files.value.get(audio)?.decoded.value.value : undefined;
		if (!buffer || offset >= buffer.duration) return;
		this.context ??= new AudioContext();
		const { context } = this;
		void context.resume();
		const source = new AudioBufferSourceNode(context, { buffer, playbackRate: this.session.playback.speed.value });
		source
			.connect(new GainNode(context, { gain: clamped(volume || 0, 0, 1) }))
			.connect(new StereoPannerNode(context, { pan: clamped(balance || 0, -1, 1) }))
			.connect(context.destination);
		source.addEventListener("ended", () => this.sounding.delete(source));
		source.start(0, offset);
		this.sounding.add(source);
	}

	private stop(): void {
		for (const source of this.sounding) source.stop();
		this.sounding.clear();
		if (!this.session.ended.aborted) void this.context?.suspend();
	}

	/** Has the sound decoded ahead of its events, until the result is called. */
	private follow({ path, decoded }: SoundFile): () => void {
		const { session } = this;
		let isLate = false;
		const stop = decoded.subscribe(({ value, failure }) => {
			if (failure) session.setNotice(`sound ${path}`, { severity: "info", text: `Cannot play "${path}". ${failure}` });
			const { playing, events } = session.playback;
			// Its event may have passed while it was being read.
			if (value && isLate && playing.value) this.catchUp(events.value.filter(({ audio }) => audio === path));
			isLate = true;
		});
		return () => {
			stop();
			session.setNotice(`sound ${path}`, null);
		};
	}
}
