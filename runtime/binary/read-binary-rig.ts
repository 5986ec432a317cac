import { errorMessage } from "../../core/base/error-message";
import { sniffBinary } from "../../core/sniff/binary-version";
import type { Adapter } from "../adapters/adapter";
import { captureFrame } from "../capture-frame";
import { Player } from "../playback/player";
import type { Regions } from "../regions";
import { RuntimeRig } from "../runtime-rig";

/** Reads a `.skel` file. No rule has checked it, so the runtime is kept from running away, and made to pose it once. */
export function readBinaryRig(adapter: Adapter, bytes: Uint8Array, regions: Regions): RuntimeRig {
	const sniffed = sniffBinary(bytes);
	if ("refusal" in sniffed) throw new Error(sniffed.refusal);
	if (sniffed.version !== adapter.version) {
		throw new Error(`This binary skeleton is from Spine ${sniffed.version}, not ${adapter.version}.`);
	}
	try {
		// Every item of a list takes a byte or more, bar a sequence's frames. BinaryInput ignores a view's offset.
		const limit = bytes.length + MOST_SEQUENCE_FRAMES;
		const data = withArrayLimit(limit, () => adapter.readBinary(new Uint8Array(bytes), regions));
		const rig = new RuntimeRig(adapter, data, regions, null);
		checkCounts(rig, bytes.length);
		const player = new Player(rig, { skins: [] });
		player.poseWithoutPhysics(0);
		captureFrame(rig, player.skeleton, {});
		return rig;
	} catch (cause) {
		const reason = errorMessage(cause);
		const fault = /DataView/.test(reason) ? "it ends before its data does" : `the runtime says "${reason}"`;
		throw new Error(`This Spine ${adapter.version} binary skeleton is damaged: ${fault}. Export it again.`, { cause });
	}
}

const MOST_SEQUENCE_FRAMES = 10_000;

/** The counts that load at no cost, but that later code loops over. */
function checkCounts(rig: RuntimeRig, byteCount: number): void {
	const sound =
		rig.data.skins.every((skin) => skin.attachments.length <= rig.data.slots.length) &&
		[...rig.attachments()].every(({ attachment }) => (attachment.worldVerticesLength ?? 0) <= byteCount);
	if (!sound) throw new RangeError("A count is larger than the file could hold.");
}

/**
 * Runs `job`, and throws a RangeError as soon as it fills any array past `limit` items.
 *
 * On a damaged count or draw order, every SkeletonBinary fills an array until the process dies, which no `catch` can
 * stop. Some of those loops call nothing that could be wrapped, but a store to an index that an array lacks does look
 * for a setter on its prototype. `job` must be synchronous, so that no other code meets the setter.
 */
function withArrayLimit<T>(limit: number, job: () => T): T {
	Object.defineProperty(Array.prototype, limit, {
		configurable: true,
		set: () => {
			throw new RangeError("A list is longer than the file could hold.");
		},
	});
	try {
		return job();
	} finally {
		// Array.prototype is itself an array, so this removes the setter too.
		Array.prototype.length = 0;
	}
}
