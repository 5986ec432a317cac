import { Inflate, strFromU8 } from "fflate/browser";
import { crc32 } from "../base/crc32";
import { quote } from "../base/wording";
import { isZip } from "../sniff/is-zip";

export const MAX_UNPACKED_BYTES = 256 * 2 ** 20;
const MAX_ENTRIES = 20_000;

/** The message is a reason that can follow the zip's path. */
export class ZipError extends Error {}

export interface ZipFile {
	/** As the zip spells it. */
	readonly name: string;
	readonly bytes: Uint8Array;
}

/**
 * Unpacks in memory, and awaits `pause` every few megabytes. Throws a ZipError when it cannot. The sizes that a zip
 * declares are held to the limit, and each file is dropped as soon as it outgrows its own. The directory is read here,
 * since fflate's reader does not see encryption, checks no checksum, and inflates on past a declared size.
 */
export async function unzip(zip: Uint8Array, pause?: () => Promise<unknown>): Promise<ZipFile[]> {
	const entries = readDirectory(zip);
	if (entries.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES) {
		throw new ZipError(`unpacked, it is over the limit of ${MAX_UNPACKED_BYTES / 2 ** 20} MiB`);
	}
	// Entries that share their data could make any amount of work.
	if (entries.reduce((sum, { packed }) => sum + packed.length, 0) > zip.length) throw damaged("its files overlap");
	const files: ZipFile[] = [];
	let sincePause = 0;
	const worked = async (bytes: number): Promise<void> => {
		sincePause += bytes;
		if (sincePause < BYTES_BETWEEN_PAUSES) return;
		sincePause = 0;
		await pause?.();
	};
	for (const entry of entries) {
		const bytes = entry.method === STORED ? entry.packed : await inflated(entry, worked);
		if (bytes.length !== entry.size || crc32(bytes) !== entry.checksum) throw damagedFile(entry);
		files.push({ name: entry.name, bytes });
	}
	return files;
}

interface Entry {
	readonly name: string;
	readonly method: number;
	readonly checksum: number;
	readonly size: number;
	readonly packed: Uint8Array;
}

const STORED = 0;
const DEFLATED = 8;
const BYTES_BETWEEN_PAUSES = 4 * 2 ** 20;
/** Inflated at a time. It may grow a thousandfold. */
const PIECE = 16 * 1024;
/** Twice the longest block, which gives nothing until it is whole. */
const LONGEST_SILENCE = 128 * 1024;

async function inflated(entry: Entry, worked: (bytes: number) => Promise<void>): Promise<Uint8Array> {
	const { name, packed, size } = entry;
	const bytes = new Uint8Array(size);
	let [filled, lastGrowth] = [0, 0];
	const inflater = new Inflate((part) => {
		if (filled + part.length > size) throw damaged(`${quote(name)} unpacks to more than its declared size`);
		bytes.set(part, filled);
		filled += part.length;
	});
	for (let at = 0; at < packed.length; at += PIECE) {
		const before = filled;
		try {
			inflater.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
		} catch (error) {
			throw error instanceof ZipError ? error : damagedFile(entry);
		}
		// Past the end of its stream, fflate would keep all that it is given, and copy it again for each piece.
		if (filled > before) lastGrowth = at;
		else if (at - lastGrowth > LONGEST_SILENCE) break;
		await worked(filled - before);
	}
	return bytes.subarray(0, filled);
}

const END = 0x06054b50;
const END_64 = 0x06064b50;
const END_64_LOCATOR = 0x07064b50;
const CENTRAL_HEADER = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const END_LENGTH = 22;
const LONGEST_COMMENT = 0xffff;

/** A zip ends with a list of its files, and then a record that says where the list is. */
function readDirectory(zip: Uint8Array): Entry[] {
	const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
	let end = zip.length - END_LENGTH;
	const earliest = Math.max(0, end - LONGEST_COMMENT);
	while (end >= earliest && view.getUint32(end, true) !== END) end--;
	if (end < earliest) throw new ZipError(isZip(zip) ? "the zip is cut short" : "it is not a zip");
	try {
		let [count, at] = [view.getUint16(end + 10, true), view.getUint32(end + 16, true)];
		if (end >= 20 && view.getUint32(end - 20, true) === END_64_LOCATOR) {
			const end64 = uint64(view, end - 12);
			if (view.getUint32(end64, true) === END_64) [count, at] = [uint64(view, end64 + 32), uint64(view, end64 + 48)];
		} else if (view.getUint16(end + 4, true) > 0) throw new ZipError("it is one part of a split zip");
		if (count > MAX_ENTRIES) throw new ZipError(`it has ${count} entries, and the limit is ${MAX_ENTRIES}`);
		return Array.from({ length: count }, () => {
			const [entry, next] = readEntry(zip, view, at);
			at = next;
			return entry;
		});
	} catch (error) {
		throw error instanceof RangeError ? damaged(BAD_LIST) : error;
	}
}

const BAD_LIST = "its list of files cannot be read";
const ENCRYPTED_FLAG = 1;
const ZIP_64_FIELD = 0x0001;
const UNICODE_NAME_FIELD = 0x7075;
const SEE_ZIP_64 = 0xffff_ffff;

function readEntry(zip: Uint8Array, view: DataView, at: number): [Entry, next: number] {
	const short = (place: number): number => view.getUint16(place, true);
	const long = (place: number): number => view.getUint32(place, true);
	if (long(at) !== CENTRAL_HEADER) throw damaged(BAD_LIST);
	const fieldsStart = at + 46 + short(at + 28);
	const fieldsEnd = fieldsStart + short(at + 30);
	const fields = new Map<number, number>();
	for (let field = fieldsStart; field + 4 <= fieldsEnd; field += 4 + short(field + 2))
		fields.set(short(field), field + 4);

	// Windows tools write a name in the local code page, and some add it in UTF-8 after a version and a checksum.
	const unicode = fields.get(UNICODE_NAME_FIELD);
	const name = nameOf(
		unicode ? zip.subarray(unicode + 5, unicode + short(unicode - 2)) : zip.subarray(at + 46, fieldsStart),
	);
	if (short(at + 8) & ENCRYPTED_FLAG) throw new ZipError("the zip is encrypted; unpack it with its password first");
	const method = short(at + 10);
	if (method !== STORED && method !== DEFLATED) {
		throw new ZipError(`${quote(name)} is compressed by method ${method}, and only Deflate can be read`);
	}

	let wide = (fields.get(ZIP_64_FIELD) ?? zip.length) - 8;
	const [size = 0, packedSize = 0, header = 0] = [long(at + 24), long(at + 20), long(at + 42)].map((value) => {
		if (value !== SEE_ZIP_64) return value;
		wide += 8;
		return uint64(view, wide);
	});
	const start = header + 30 + short(header + 26) + short(header + 28);
	if (long(header) !== LOCAL_HEADER || start + packedSize > zip.length) throw damaged(BAD_LIST);
	const entry = { name, method, checksum: long(at + 16), size, packed: zip.subarray(start, start + packedSize) };
	return [entry, fieldsEnd + short(at + 32)];
}

/** macOS writes UTF-8 without the flag that says so. What is not UTF-8 is read as Latin-1, which keeps names apart. */
function nameOf(bytes: Uint8Array): string {
	const name = strFromU8(bytes);
	return name.includes("\uFFFD") ? strFromU8(bytes, true) : name;
}

function uint64(view: DataView, at: number): number {
	return Number(view.getBigUint64(at, true));
}

function damaged(how: string): ZipError {
	return new ZipError(`the zip is damaged: ${how}`);
}

function damagedFile({ name }: Entry): ZipError {
	return damaged(`${quote(name)} does not unpack to what was packed`);
}
