import { ALWAYS, bit, finite, floats, NO_FLAGS, putWhole, whole, wholeIn } from "../members";
import type { Transcoder } from "../transcoder";

/** The vertices of an attachment that is no mesh. Returns how many there are. */
export function outline(io: Transcoder, flags: number, weightedMask: number): number {
	const count = putWhole(io, "vertexCount", io.wire.count(wholeIn(io, "vertexCount", 0)), ALWAYS);
	vertices(io, count, flags, weightedMask);
	return count;
}

/** A mesh's UVs, triangles, vertices and hull. */
export function meshShape(io: Transcoder, flags: number): void {
	const { wire, source } = io;
	const uvs = source?.floats("uvs");
	const triangles = source?.floats("triangles");
	const [wantedCount, cornerCount] = [(uvs?.length ?? 0) / 2, triangles?.length ?? 0];
	if (flags === NO_FLAGS) {
		const count = wire.count(wantedCount, 8);
		floats(io, "uvs", count * 2, uvs);
		indices(io, "triangles", wire.count(cornerCount, 2), count, triangles);
		vertices(io, count, flags, 0);
		whole(io, "hull", 0);
		return;
	}
	// The readers work out the number of triangles from the hull, so the hull must be the one that gives it.
	const hull = wire.varint(2 * wantedCount - 2 - cornerCount / 3);
	const count = wire.count(wantedCount, 8);
	const stated = source?.take("hull");
	if (stated && stated.number !== hull) {
		const message = `The hull becomes ${hull}, since a binary works out the number of triangles from it.`;
		source?.lose(message, stated, "hull");
	}
	// Triangles with holes or overlaps give a number that is no hull.
	if (hull > 0 && hull <= count) putWhole(io, "hull", hull, 0);
	vertices(io, count, flags, 128);
	floats(io, "uvs", count * 2, uvs);
	indices(io, "triangles", (2 * count - 2 - hull) * 3, count, triangles);
}

export function meshEdges(io: Transcoder): void {
	const edges = io.source?.floats("edges");
	const count = io.wire.count(edges?.length ?? 0);
	if (count > 0) indices(io, "edges", count, LARGEST_EXACT_FLOAT, edges);
}

const LARGEST_EXACT_FLOAT = 2 ** 24;

function indices(io: Transcoder, name: string, count: number, limit: number, values: number[] | undefined): void {
	const { wire, sink } = io;
	const { packed } = io.edition;
	wire.expect(count, 1);
	for (let at = 0; at < count; at++) {
		const wanted = values?.[at] ?? 0;
		const value = packed ? wire.varint(wanted) : wire.short(wanted);
		if (value < 0 || value >= limit || (values && value !== wanted)) {
			io.fail(`its ${name} have the index ${values ? wanted : value}, which is out of range`);
		}
		sink?.push(value);
	}
	sink?.pushed(name);
}

function vertices(io: Transcoder, count: number, flags: number, weightedMask: number): void {
	const { wire } = io;
	const values = io.source?.floats("vertices");
	const wanted = values?.length !== count * 2 && values !== undefined;
	const isWeighted = flags === NO_FLAGS ? wire.byte(+wanted) !== 0 : bit(io, flags, weightedMask, wanted);
	if (!isWeighted) floats(io, "vertices", count * 2, values);
	else if (io.edition.linksAcrossSlots) wire.total(() => weights(io, count, values));
	else weights(io, count, values);
}

/** Returns how many counts and bone indices there are. */
function weights(io: Transcoder, count: number, values: number[] | undefined): number {
	const { wire, sink, bones } = io;
	let at = 0;
	for (let vertex = 0; vertex < count; vertex++) {
		const influences = wire.count(values?.[at] ?? 0, 13);
		sink?.push(influences);
		at++;
		for (const end = at + 4 * influences; at < end; ) {
			const bone = wire.varint(values?.[at] ?? 0);
			io.named(bones, bone);
			sink?.push(bone);
			at++;
			for (let part = 0; part < 3; part++, at++) {
				const value = finite(io, wire.float(values?.[at] ?? 0));
				sink?.push(value);
			}
		}
	}
	sink?.pushed("vertices");
	return count + (at - count) / 4;
}
