import { lowestBit, Misfit, MOST_BYTES, type Wire } from "./wire";

export class ByteWriter implements Wire {
	position = 0;
	private bytes = new Uint8Array(4096);
	private view = new DataView(this.bytes.buffer);

	/** The bytes so far, in a buffer of their own: the official readers ignore a view's offset. */
	written(): Uint8Array {
		return this.bytes.slice(0, this.position);
	}

	byte(value: number): number {
		const at = this.take(1);
		this.view.setUint8(at, value);
		return value & 0xff;
	}

	short(value: number): number {
		const at = this.take(2);
		this.view.setUint16(at, value);
		return value & 0xffff;
	}

	int(value: number): number {
		const at = this.take(4);
		this.view.setInt32(at, value);
		return value | 0;
	}

	float(value: number): number {
		const at = this.take(4);
		this.view.setFloat32(at, value);
		return Math.fround(value);
	}

	varint(value: number): number {
		let rest = value >>> 0;
		for (; rest >= 0x80; rest >>>= 7) this.byte(rest | 0x80);
		this.byte(rest);
		return value | 0;
	}

	count(value: number): number {
		return this.varint(value);
	}

	expect(): void {}

	total(body: () => number): void {
		const start = this.position;
		const total = body();
		const end = this.position;
		this.varint(total);
		const counted = this.bytes.slice(end, this.position);
		this.bytes.copyWithin(start + counted.length, start, end).set(counted, start);
	}

	/** Each UTF-16 unit is written on its own, since the Java and JavaScript readers know no longer sequence than three bytes. */
	string(value: string | null): string | null {
		this.total(() => {
			if (value === null) return 0;
			const start = this.position;
			for (let index = 0; index < value.length; index++) {
				const code = value.charCodeAt(index);
				if (code >= 0x800) this.byte(0xe0 | (code >> 12));
				if (code >= 0x80) this.byte((code >= 0x800 ? 0x80 : 0xc0) | ((code >> 6) & 0x3f));
				this.byte(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
			}
			return this.position - start + 1;
		});
		return value;
	}

	flags(): number {
		this.byte(0);
		return this.position - 1;
	}

	bits(flags: number, mask: number, value: number): number {
		this.view.setUint8(flags, this.view.getUint8(flags) | (value << lowestBit(mask)));
		return value;
	}

	private take(size: number): number {
		if (this.position + size > this.bytes.length) {
			if (this.bytes.length >= MOST_BYTES) throw new Misfit(`the binary would be over ${MOST_BYTES / 2 ** 20} MiB`);
			const larger = new Uint8Array(this.bytes.length * 2);
			larger.set(this.bytes);
			this.bytes = larger;
			this.view = new DataView(larger.buffer);
		}
		this.position += size;
		return this.position - size;
	}
}
