import { BONE_PROPERTIES } from "../../format/table/constraints";
import { bit, choice, flag, float, floatIf, mixIf, reference } from "../members";
import type { Transcoder } from "../transcoder";

/** All of a slider but its animation. */
export function slider(io: Transcoder): void {
	const flags = io.wire.flags();
	flag(io, flags, 1, "skin");
	flag(io, flags, 2, "loop");
	flag(io, flags, 4, "additive");
	const hasBone = bit(io, flags, 64, Boolean(io.source?.take("bone")?.string));
	// A bone decides the time, so the editor uses that number for its own range.
	if (hasBone && io.nonessential) io.forEditor(() => floatIf(io, flags, 8, "max"));
	else floatIf(io, flags, 8, "time");
	mixIf(io, flags, 16);
	if (!hasBone) return;
	flag(io, flags, 128, "local");
	reference(io, "bone", io.bones);
	float(io, "from", 0);
	choice(io, "property", BONE_PROPERTIES, "");
	float(io, "to", 0);
	float(io, "scale", 1);
}
