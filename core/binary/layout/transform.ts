import { BONE_PROPERTIES } from "../../format/table/constraints";
import { ALWAYS, boolean, flag, float, floatIf, reference, references } from "../members";
import type { Transcoder } from "../transcoder";

const OFFSETS = ["rotation", "x", "y", "scaleX", "scaleY", "shearY"];

export function transform(io: Transcoder): void {
	const { edition } = io;
	if (edition.skinParts && !edition.packed) boolean(io, "skin");
	references(io, "bones", io.bones, true);
	reference(io, edition.constraintsInOneList ? "source" : "target", io.bones);
	if (edition.constraintsInOneList) withProperties(io);
	else if (edition.packed) packed(io);
	else {
		boolean(io, "local");
		boolean(io, "relative");
		for (const name of OFFSETS) float(io, name, 0);
		transformMixes(io);
	}
}

/** The Java reader of JSON takes a path constraint's absent `mixY` for 1, so the setup leaves out no other. */
export function pathMixes(io: Transcoder, isPathSetup = false): void {
	if (io.edition.splitAxes) {
		float(io, "mixRotate", 1);
		const mixX = float(io, "mixX", 1);
		float(io, "mixY", mixX, isPathSetup && mixX !== 1);
	} else {
		float(io, "rotateMix", 1);
		float(io, "translateMix", 1);
	}
}

export function transformMixes(io: Transcoder): void {
	pathMixes(io);
	if (io.edition.splitAxes) {
		const mixScaleX = float(io, "mixScaleX", 1);
		float(io, "mixScaleY", io.edition.constraintsInOneList ? 1 : mixScaleX);
		float(io, "mixShearY", 1);
	} else {
		float(io, "scaleMix", 1);
		float(io, "shearMix", 1);
	}
}

function packed(io: Transcoder): void {
	const first = io.wire.flags();
	for (const [index, name] of ["skin", "local", "relative"].entries()) flag(io, first, 1 << index, name);
	for (const [index, name] of OFFSETS.slice(0, -1).entries()) floatIf(io, first, 8 << index, name);
	const second = io.wire.flags();
	floatIf(io, second, 1, "shearY");
	floatIf(io, second, 2, "mixRotate", 1, 0);
	floatIf(io, second, 8, "mixY", floatIf(io, second, 4, "mixX", 1, 0), 0);
	floatIf(io, second, 32, "mixScaleY", floatIf(io, second, 16, "mixScaleX", 1, 0), 0);
	floatIf(io, second, 64, "mixShearY", 1, 0);
}

function withProperties(io: Transcoder): void {
	const { wire } = io;
	const flags = wire.flags();
	for (const [index, name] of ["skin", "localSource", "localTarget", "additive", "clamp"].entries()) {
		flag(io, flags, 1 << index, name);
	}
	const driven = new Set<string>();
	const property = (name: string): string => io.word(BONE_PROPERTIES, name, "property", (index) => wire.byte(index));
	const properties = (count: (length: number) => number, value: (name: string) => void): void => {
		const nodes = io.children().filter(({ name }) => BONE_PROPERTIES.some((known) => known === name));
		io.entries(property, "object", value, nodes, count(nodes.length));
	};
	const target = (name: string): void => {
		driven.add(name);
		float(io, "offset", 0);
		float(io, "max", 1);
		float(io, "scale", 1);
	};
	const source = (): void => {
		float(io, "offset", 0);
		io.section("to", "object", () => properties((length) => wire.byte(length), target));
	};
	io.section("properties", "object", () => properties((length) => wire.bits(flags, 0b11100000, length), source));

	const offsets = wire.flags();
	for (const [index, name] of OFFSETS.entries()) floatIf(io, offsets, 1 << index, name);

	// SkeletonJson reads a mix only if its property is driven, and leaves it at 0 otherwise.
	const mixes = wire.flags();
	const mix = (mask: number, name: string, of: string, absent: number): number => {
		const value = floatIf(io, mixes, mask, name, driven.has(of) ? absent : 0, 0);
		return driven.has(of) ? value : ALWAYS;
	};
	mix(1, "mixRotate", "rotate", 1);
	mix(4, "mixY", "y", mix(2, "mixX", "x", 1));
	mix(16, "mixScaleY", "scaleY", mix(8, "mixScaleX", "scaleX", 1));
	mix(32, "mixShearY", "shearY", 1);
}
