import { untracked } from "@preact/signals";
import * as v from "valibot";
import { errorMessage } from "../../../core/base/error-message";
import { clamped } from "../../../core/base/numbers";
import type { SceneSound } from "../../../core/protocol/requests";
import type { EventKey } from "../../../runtime/description";
import type { RigSession } from "../../state/rig-session";

interface Sound extends SceneSound {
	buffer?: AudioBuffer;
}

/** The sounds of the loaded animations' events. They stop with the playhead, and go on from where it starts. */
export class Sounds {
	readonly isOn = this.session.remember("sound", true, v.boolean());
	/** By an event's `audio`. */
	private sounds = new Map<string, Sound>();
	private context: AudioContext | undefined;
	private readonly sounding = new Set<AudioBufferSourceNode>();

	constructor(private readonly session: RigSession) {
		const { playing, animation, speed, events } = session.playback;
		session.effect(() => {
			const rig = session.rig.value;
			const paths = new Set([...(rig?.events.values() ?? [])].flat().map((event) => event.audio));
			if (this.isOn.value) this.load(rig?.art.sounds.filter(({ path }) => paths.has(path)) ?? []);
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
		const buffer = audio === null ? undefined : this.sounds.get(audio)?.buffer;
		if (!buffer || !this.isOn.value || offset >= buffer.duration) return;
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

	/** Decodes the sounds ahead of their events, and lets go of all others. */
	private load(wanted: readonly SceneSound[]): void {
		const known = this.sounds;
		this.sounds = new Map();
		for (const source of wanted) {
			const sound = known.get(source.path);
			this.sounds.set(
				source.path,
				sound?.uri === source.uri && sound.stamp === source.stamp ? sound : this.decode(source),
			);
		}
		for (const path of known.keys()) if (!this.sounds.has(path)) this.session.setNotice(`sound ${path}`, null);
	}

	private decode(source: SceneSound): Sound {
		const sound: Sound = { ...source };
		// An offline context decodes without opening the audio device.
		this.session
			.call("readArt", { uri: source.uri })
			.then((bytes) => new OfflineAudioContext(2, 1, 48_000).decodeAudioData(bytes.slice().buffer))
			.then(
				(buffer) => {
					sound.buffer = buffer;
					this.session.setNotice(`sound ${source.path}`, null);
					const { playing, events } = this.session.playback;
					if (!playing.value || this.sounds.get(source.path) !== sound || this.session.ended.aborted) return;
					// Its event may have passed while it was being read.
					this.catchUp(events.value.filter(({ audio }) => audio === source.path));
				},
				(error) => {
					if (this.sounds.get(source.path) !== sound) return;
					const text = `Cannot play "${source.path}". ${errorMessage(error)}`;
					this.session.setNotice(`sound ${source.path}`, { severity: "info", text });
				},
			);
		return sound;
	}
}
