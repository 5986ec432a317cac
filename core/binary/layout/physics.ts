import { shortest } from "../../base/float32";
import { clamped } from "../../base/numbers";
import { PHYSICS_SETTINGS } from "../../format/table/mixes";
import { bit, finite, flag, float, floatIf, putText, putWhole, reference, wholeIn } from "../members";
import type { Transcoder } from "../transcoder";

export const SCALE_Y_MODES = ["none", "uniform", "volume"];

export function physics(io: Transcoder): void {
	const { wire } = io;
	const isNew = io.edition.constraintsInOneList;
	reference(io, "bone", io.bones);
	const flags = wire.flags();
	flag(io, flags, 1, "skin");
	floatIf(io, flags, 2, "x");
	floatIf(io, flags, 4, "y");
	floatIf(io, flags, 8, "rotate");
	if (isNew) scaleWithMode(io, flags);
	else floatIf(io, flags, 16, "scaleX");
	floatIf(io, flags, 32, "shearX");
	floatIf(io, flags, 64, "limit", 5000);
	putWhole(io, "fps", wire.byte(wholeIn(io, "fps", 60, 1, 255)), 60);
	float(io, "inertia", isNew ? 0.5 : 1);
	float(io, "strength", 100);
	float(io, "damping", isNew ? Math.fround(0.85) : 1);
	const mass = io.source?.take("mass")?.number ?? 1;
	if (bit(io, flags, 128, mass !== 1)) derived(io, "mass", mass, (value) => 1 / value);
	float(io, "wind", 0);
	float(io, "gravity", 0);
	const more = wire.flags();
	for (const [index, name] of Object.keys(PHYSICS_SETTINGS).entries()) flag(io, more, 1 << index, `${name}Global`);
	floatIf(io, more, 128, "mix", 1);
}

/** A number that the binary holds as `convert` makes it. `convert` is its own inverse. */
function derived(io: Transcoder, name: string, wanted: number, convert: (value: number) => number): void {
	putDerived(io, name, finite(io, io.wire.float(convert(wanted))), convert);
}

function putDerived(io: Transcoder, name: string, stored: number, convert: (value: number) => number): void {
	const fits = (candidate: number): boolean => Math.fround(convert(candidate)) === stored;
	io.sink?.literal(name, shortest(finite(io, convert(stored)), fits));
}

/** One float holds `scaleX` and the mode of `scaleY`: from -1 down it is "uniform", and below -2 "volume". */
function scaleWithMode(io: Transcoder, flags: number): void {
	const inMode = (mode: number, value: number): number => (mode === 0 ? value : -mode - value);
	const written = io.source?.take("scaleX")?.number ?? 0;
	const isThere = written > 0;
	// A mode does nothing without a scale, and is then left out.
	const mode = isThere ? SCALE_Y_MODES.indexOf(io.source?.take("scaleY")?.string?.toLowerCase() ?? "none") : 0;
	const scale = isThere ? clamped(written, mode === 2 ? 1e-6 : 0, mode === 1 ? 1 : Number.POSITIVE_INFINITY) : 0;
	if (scale !== written) {
		io.source?.lose(
			`${written} becomes ${scale}, since a binary keeps "scaleY" in the same number.`,
			io.peek("scaleX"),
		);
	}
	if (!bit(io, flags, 16, isThere)) return;
	const stored = finite(io, io.wire.float(inMode(mode, scale)));
	const storedMode = +(stored < 0) + +(stored < -2);
	putDerived(io, "scaleX", stored, (value) => inMode(storedMode, value));
	putText(io, "scaleY", SCALE_Y_MODES[storedMode] ?? null, "none");
}
