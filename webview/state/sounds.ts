import { errorMessage } from "../../core/base/error-message";
import type { SceneSound } from "../../core/protocol/requests";
import type { EventKey } from "../../runtime/description";
import { callHost } from "../host";
import { isBoolean } from "./guards";
import { setNotice } from "./notices";
import { speed } from "./playback";
import { remembered } from "./remembered";

export const soundOn = remembered("sound", true, isBoolean);

interface Sound extends SceneSound {
	buffer?: AudioBuffer;
}

/** By an event's `audio`. */
let sounds = new Map<string, Sound>();
let context: AudioContext | undefined;
const sounding = new Set<AudioBufferSourceNode>();

/** Decodes the sounds ahead of their events, and lets go of all others. */
export function loadSounds(wanted: readonly SceneSound[]): void {
	const known = sounds;
	sounds = new Map();
	for (const source of wanted) {
		const sound = known.get(source.path);
		sounds.set(source.path, sound?.uri === source.uri && sound.stamp === source.stamp ? sound : decode(source));
	}
	for (const path of known.keys()) if (!sounds.has(path)) setNotice(`sound ${path}`, null);
}

/** Plays an event's sound from `offset` seconds into it, if its file was found. */
export function playSound({ audio, volume, balance }: EventKey, offset: number): void {
	const buffer = audio === null ? undefined : sounds.get(audio)?.buffer;
	if (!buffer || !soundOn.value || offset >= buffer.duration) return;
	context ??= new AudioContext();
	void context.resume();
	const source = new AudioBufferSourceNode(context, { buffer, playbackRate: speed.value });
	source
		.connect(new GainNode(context, { gain: Math.max(0, Math.min(1, volume || 0)) }))
		.connect(new StereoPannerNode(context, { pan: Math.max(-1, Math.min(1, balance || 0)) }))
		.connect(context.destination);
	source.addEventListener("ended", () => sounding.delete(source));
	source.start(0, offset);
	sounding.add(source);
}

export function stopSounds(): void {
	for (const source of sounding) source.stop();
	sounding.clear();
	void context?.suspend();
}

function decode(source: SceneSound): Sound {
	const sound: Sound = { ...source };
	// An offline context decodes without opening the audio device.
	callHost("readArt", { uri: source.uri })
		.then((bytes) => new OfflineAudioContext(2, 1, 48_000).decodeAudioData(bytes.slice().buffer))
		.then(
			(buffer) => {
				sound.buffer = buffer;
				setNotice(`sound ${source.path}`, null);
			},
			(error) => {
				if (sounds.get(source.path) !== sound) return;
				const text = `Cannot play "${source.path}". ${errorMessage(error)}`;
				setNotice(`sound ${source.path}`, { severity: "info", text });
			},
		);
	return sound;
}
