import {
	BufferTarget,
	getFirstEncodableVideoCodec,
	Output,
	QUALITY_VERY_HIGH,
	VideoSample,
	VideoSampleSource,
	WebMOutputFormat,
} from "mediabunny";
import type { Clip } from "./clip-writer";
import type { Encoder } from "./serve-encoder";

/** Each frame is given its time, so none is dropped however slow the machine is. */
export async function startWebm({ viewport: { width, height }, fps, transparent }: Clip): Promise<Encoder> {
	const codec = await getFirstEncodableVideoCodec(["vp9", "vp8"], { width, height });
	if (!codec) throw new Error(`This build of VS Code cannot encode a WebM of ${width} × ${height} pixels.`);
	let size = 0;
	const source = new VideoSampleSource({
		codec,
		bitrate: QUALITY_VERY_HIGH,
		alpha: transparent ? "keep" : "discard",
		latencyMode: "quality",
		onEncodedPacket: ({ data, sideData }) => {
			size += data.length + (sideData.alpha?.length ?? 0);
		},
	});
	const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
	output.addVideoTrack(source, { frameRate: fps });
	await output.start();
	return {
		add: async (rgba, frame) => {
			const timing = { timestamp: frame / fps, duration: 1 / fps };
			const sample = new VideoSample(rgba, { format: "RGBA", codedWidth: width, codedHeight: height, ...timing });
			await source.add(sample);
			sample.close();
			return size;
		},
		finish: async () => {
			await output.finalize();
			return new Uint8Array(output.target.buffer ?? []);
		},
	};
}
