import { escapeSegment } from "../base/pointer";
import { printable } from "../base/wording";
import { keepShapeOf } from "../json/keep-shape-of";
import { binaryEditorVersion, formatOfEditor } from "../sniff/binary-version";
import { ByteReader } from "./byte-reader";
import { BINARY_VERSIONS, type BinaryVersion, EDITIONS } from "./editions";
import { JsonSink, type Key } from "./json-sink";
import { skeleton } from "./layout/skeleton";
import { TextBuffer, TOO_MUCH_TEXT } from "./text-buffer";
import { Transcoder } from "./transcoder";
import { Misfit, MOST_BYTES } from "./wire";

export interface Decoded {
	/** JSON of the binary's own version, as the editor would export it. */
	readonly text: string;
	readonly version: BinaryVersion;
}

export interface BinaryFault {
	/** The byte at which the value that could not be read starts, counted from 0. */
	readonly position: number;
	/** What was being read: "the header", or a pointer into the JSON form. */
	readonly part: string;
	/** A whole sentence. For damage, it has the position and the part in it. */
	readonly message: string;
}

/** A binary skeleton as JSON text, or the first thing that is wrong with it. */
export function decode(bytes: Uint8Array): Decoded | { readonly fault: BinaryFault } {
	const written = binaryEditorVersion(bytes);
	const version = BINARY_VERSIONS.find((known) => written !== null && known === formatOfEditor(written));
	if (written === null || !version) {
		const known = `Rigscope reads those from ${BINARY_VERSIONS[0]} to ${BINARY_VERSIONS.at(-1)}`;
		const message = written
			? `This binary skeleton is from Spine ${written}; ${known}.`
			: "This is not a Spine binary skeleton, or its start is damaged: it names no Spine version in the header, at byte 0.";
		return { fault: { position: 0, part: "the header", message } };
	}
	if (bytes.length > MOST_BYTES) {
		const message = `This binary skeleton is too large: Rigscope reads up to ${MOST_BYTES / 2 ** 20} MiB.`;
		return { fault: { position: MOST_BYTES, part: "the file", message } };
	}
	const reader = new ByteReader(bytes);
	const sink = new JsonSink();
	try {
		skeleton(new Transcoder(EDITIONS[version], reader, undefined, sink), written);
		reader.expectEnd();
		return { text: sink.toString(), version };
	} catch (error) {
		if (!(error instanceof Misfit)) throw error;
		const [position, part] = [reader.last, describePart(sink.path)];
		const state = error.message === TOO_MUCH_TEXT ? "is too large" : "is cut short or damaged";
		const beta = /beta/.test(written) ? ` It is from Spine ${written}, and a beta may have a layout of its own.` : "";
		const message = `This binary skeleton ${state} at byte ${position}, in ${part}: ${error.message}.${beta}`;
		return { fault: { position, part, message } };
	}
}

function describePart(path: readonly Key[]): string {
	if (path.length === 0) return "what follows the animations";
	if (path[0] === "skeleton") return path.length > 1 ? "the string table" : "the header";
	return printable(path.map((key) => `/${escapeSegment(String(key).slice(0, LONGEST_NAME))}`).join(""));
}

const LONGEST_NAME = 80;

keepShapeOf(new Transcoder(EDITIONS["4.2"], new ByteReader(new Uint8Array()), undefined, new JsonSink()));
keepShapeOf(new TextBuffer());
