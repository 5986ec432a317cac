import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { SceneSound } from "../../core/protocol/requests";
import type { Answer, SessionScope } from "./session-scope";

export interface SoundFile extends SceneSound {
	readonly decoded: ReadonlySignal<Answer<AudioBuffer>>;
}

/** The sounds of the loaded animations' events that were found, by an event's `audio`. */
export type SoundFiles = ReadonlySignal<ReadonlyMap<string, SoundFile>>;

/** Nothing is read until somebody looks, and a file is decoded again only when it changes. */
export function soundFiles(session: SessionScope): SoundFiles {
	let known = new Map<string, SoundFile>();
	return computed(() => {
		const rig = session.rig.value;
		const paths = new Set([...(rig?.events.values() ?? [])].flat().map((event) => event.audio));
		const files = (rig?.art.sounds ?? [])
			.filter(({ path }) => paths.has(path))
			.map((source) => {
				const file = known.get(source.path);
				return file?.uri === source.uri && file.stamp === source.stamp ? file : decode(source, session);
			});
		const isSame = files.length === known.size && files.every((file) => known.get(file.path) === file);
		if (!isSame) known = new Map(files.map((file) => [file.path, file]));
		return known;
	});
}

function decode(source: SceneSound, session: SessionScope): SoundFile {
	const decoded = signal<Answer<AudioBuffer>>({});
	void session
		.call("readArt", { uri: source.uri })
		.then(decodeBytes)
		.then(
			(value) => ({ value }),
			(error) => ({ failure: errorMessage(error) }),
		)
		.then((answer) => {
			decoded.value = answer;
		});
	return { ...source, decoded };
}

/** A sound is decoded whole. Either size is about a quarter of an hour of stereo, which then takes 350 MB. */
const MOST_MEBIBYTES = { wav: 160, compressed: 16 };

function decodeBytes(bytes: Uint8Array<ArrayBuffer>): Promise<AudioBuffer> {
	const kind = String.fromCharCode(...bytes.subarray(8, 12)) === "WAVE" ? "wav" : "compressed";
	const most = MOST_MEBIBYTES[kind];
	if (bytes.length > most * 2 ** 20) throw new Error(`It is over the limit of ${most} MiB.`);
	// An offline context decodes without opening the audio device.
	return new OfflineAudioContext(2, 1, 48_000).decodeAudioData(bytes.slice().buffer);
}
