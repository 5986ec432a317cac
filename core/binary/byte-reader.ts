import { counted } from "../base/wording";
import { lowestBit, Misfit, type Wire } from "./wire";

export class ByteReader implements Wire {
	position = 0;
	/** Where the value that was read last starts. */
	last = 0;
	private readonly view: DataView;
	private readonly length: number;

	constructor(private readonly bytes: Uint8Array) {
		this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
		this.length = bytes.length;
	}

	byte(): number {
		return this.view.getUint8(this.take(1));
	}

	short(): number {
		return this.view.getUint16(this.take(2));
	}

	int(): number {
		return this.view.getInt32(this.take(4));
	}

	float(): number {
		return this.view.getFloat32(this.take(4));
	}

	varint(): number {
		const first = this.byte();
		return first < 0x80 ? first : this.longVarint(first);
	}

	count(_: number, size = 1): number {
		const count = this.varint() >>> 0;
		this.expect(count, size);
		return count;
	}

	expect(count: number, size: number): void {
		const left = this.length - this.position;
		const fits = count >= 0 && count * size <= left;
		if (fits && count <= MOST_ITEMS) return;
		const why = fits ? `Rigscope reads up to ${MOST_ITEMS}` : `the file ends ${counted(left, "byte")} later`;
		throw new Misfit(`it announces ${counted(count, "item")}, and ${why}`);
	}

	total(body: () => number): void {
		this.varint();
		body();
	}

	/** UTF-8, in which a character beyond U+FFFF may also be written as its two surrogates. */
	string(): string | null {
		const size = this.varint() >>> 0;
		if (size === 0) return null;
		this.expect(size - 1, 1);
		const { bytes } = this;
		const end = this.position + size - 1;
		let text = "";
		let codes: number[] = [];
		for (let at = this.position; at < end; ) {
			let code = bytes[at++] ?? 0;
			if (code >= 0x80) {
				const following = Math.clz32(~code << 24) - 1;
				code &= 0x3f >> following;
				for (let left = following; left > 0; left--) {
					const next = at < end ? (bytes[at++] ?? 0) : 0;
					code = next >> 6 === 2 ? (code << 6) | (next & 0x3f) : -1;
				}
				if (following < 1 || following > 3 || code < 0 || code > 0x10ffff) throw new Misfit("a text is not UTF-8");
			}
			if (codes.push(code) < MOST_ARGUMENTS) continue;
			text += String.fromCodePoint(...codes);
			codes = [];
		}
		this.position = end;
		return text + String.fromCodePoint(...codes);
	}

	flags(): number {
		return this.take(1);
	}

	bits(flags: number, mask: number): number {
		return (this.view.getUint8(flags) & mask) >> lowestBit(mask);
	}

	/** Tools that pack files may pad them, or end them with a line break. */
	expectEnd(): void {
		this.last = this.position;
		const rest = this.bytes.subarray(this.position);
		if (rest.every((byte) => byte === 0 || byte === 0x0a || byte === 0x0d)) return;
		throw new Misfit(`the skeleton ends there, and the file goes on for ${counted(rest.length, "byte")}`);
	}

	private take(size: number): number {
		const { position } = this;
		this.last = position;
		if (position + size > this.length) throw new Misfit("the file ends there");
		this.position = position + size;
		return position;
	}

	private longVarint(first: number): number {
		const start = this.last;
		let value = first & 0x7f;
		for (let shift = 7, byte = first; byte >= 0x80 && shift < 32; shift += 7) {
			byte = this.byte();
			value |= (byte & 0x7f) << shift;
		}
		this.last = start;
		return value;
	}
}

/** An item of one byte may take many in memory. */
const MOST_ITEMS = 4_000_000;
const MOST_ARGUMENTS = 4096;
