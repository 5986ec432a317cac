// Run by damaged-binaries.test.ts, in a process with a small heap. It throws at the first wrong answer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { decode } from "../../core/binary/decode";
import { randomFrom } from "../differential/mutate";

const [runs, ...paths] = process.argv.slice(2);
const binaries = paths.map((path) => readFileSync(path));
const outcomes = { decoded: 0, faults: 0 };

for (let seed = 0; seed < Number(runs); seed++) {
	const bytes = damage(binaries[seed % binaries.length], randomFrom(seed));
	const { text, fault } = decode(bytes);
	if (fault) {
		assert(fault.position >= 0 && fault.position <= bytes.length, `seed ${seed}`);
		assert.match(fault.message, /^\P{Control}{20,1000}$/u, `seed ${seed}`);
	} else assert.doesNotThrow(() => JSON.parse(text), `seed ${seed}`);
	outcomes[fault ? "faults" : "decoded"]++;
}
console.log(JSON.stringify({ ...outcomes, repeated: decode(longNameShownOften()).fault?.message }));

function damage(original, random) {
	const below = (limit) => Math.floor(random() * limit);
	let bytes = original;
	for (let left = 1 + below(3); left > 0; left--) {
		const at = below(bytes.length);
		const from = below(bytes.length);
		const [removed, inserted] = [
			[1, [below(256)]],
			[1, [bytes[at] ^ (1 << below(8))]],
			[1, [0xff, 0xff, 0xff, 0xff, below(16)]],
			[4, [0x7f, 0xc0, 0, 0]],
			[below(9), []],
			[0, bytes.subarray(from, from + below(64))],
		][below(6)];
		bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
	}
	return bytes;
}

/** A 4.2 binary of 5 MB, in which a million keys show an attachment with a name of 16,000 letters. */
function longNameShownOften() {
	const zeros = (count) => Buffer.alloc(count);
	const text = (value) => Buffer.from([value.length + 1, ...Buffer.from(value)]);
	return Buffer.concat([
		...[zeros(8), text("4.2.43"), zeros(21)],
		...[Buffer.of(1, 0x81, 0x7d), Buffer.alloc(16_000, "a")],
		...[Buffer.of(1), text("bone"), zeros(34)],
		...[Buffer.of(1), text("slot"), zeros(11)],
		// No constraints, skins or events; then one animation with one timeline.
		...[zeros(7), Buffer.of(1), text("show"), Buffer.of(1, 1, 0, 1, 0, 0xc0, 0x84, 0x3d)],
		...[Buffer.alloc(5e6, Buffer.of(0, 0, 0, 0, 1)), zeros(8)],
	]);
}
