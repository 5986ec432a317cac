import * as spine from "spine-core-4.2";
import { binary, RigAnalysis } from "../../core";
import { keepShapeOf } from "../../core/json/keep-shape-of";
import { bestTimes } from "./measure";

/** A small rig takes under a millisecond, so it is read until about this many bytes have gone by. */
const BYTES_A_ROUND = 4e6;

/** Decoding to JSON text, against the official reader with its atlas parsed already. */
export async function binaryRow({ text, atlas }) {
	const { bytes } = binary.encode(new RigAnalysis(text));
	const reader = new spine.SkeletonBinary(new spine.AtlasAttachmentLoader(atlasOf(atlas)));
	// As our decoder does, or each collection would cost the official reader its optimised code.
	keepShapeOf([new spine.BinaryInput(bytes), reader.readSkeletonData(bytes)]);
	const turns = Math.ceil(BYTES_A_ROUND / bytes.length);
	const repeated = (job) => () => {
		for (let turn = 0; turn < turns; turn++) job();
	};
	const { official, decode } = await bestTimes(
		{ official: repeated(() => reader.readSkeletonData(bytes)), decode: repeated(() => binary.decode(bytes)) },
		9,
		{ now: cpuTime },
	);
	return { "binary, KB": bytes.length / 1000, "official reader, ms": official / turns, decode: decode / official };
}

/** In milliseconds. Unlike the clock, it stands still while another process has the core. */
function cpuTime() {
	const { user, system } = process.cpuUsage();
	return (user + system) / 1000;
}

function atlasOf(text) {
	const atlas = new spine.TextureAtlas(text);
	for (const page of atlas.pages) page.setTexture(new spine.FakeTexture({ width: page.width, height: page.height }));
	return atlas;
}
