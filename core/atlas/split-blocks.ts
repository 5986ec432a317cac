import type { AtlasField, AtlasWord } from "./atlas";

/** A name, and the fields under it. */
export interface Block {
	readonly isPage: boolean;
	readonly line: AtlasWord;
	readonly fields: AtlasField[];
}

/**
 * A line with a colon is a field of the name above it; a name after a blank line is a page; any other name is a
 * region. Fields before the first page are a header, which the runtimes pass over.
 */
export function splitBlocks(text: string): Block[] {
	const header: AtlasField[] = [];
	const blocks: Block[] = [];
	let fields: AtlasField[] | undefined = header;
	for (const line of linesOf(text)) {
		if (line.text.trim() === "") {
			// Lines of spaces may come before the header, but an empty line ends it.
			const beforeHeader = fields === header && header.length === 0 && line.text !== "";
			if (!beforeHeader) fields = undefined;
		} else if (fields && line.text.includes(":")) {
			fields.push(readField(line));
		} else {
			const isPage: boolean = !fields || fields === header;
			fields = [];
			blocks.push({ isPage, line, fields });
		}
	}
	return blocks;
}

/** The runtimes read four. One more shows that a line has too many. */
const MAX_VALUES = 5;

function* linesOf(text: string): Generator<AtlasWord> {
	let start = 0;
	for (const lineEnd of text.matchAll(/\r\n|\r|\n|$/g)) {
		yield { text: text.slice(start, lineEnd.index), start, end: lineEnd.index };
		start = lineEnd.index + lineEnd[0].length;
	}
}

export function readField(line: AtlasWord): AtlasField {
	const colon = line.text.indexOf(":");
	let next = line.start + colon + 1;
	const values = line.text
		.slice(colon + 1)
		.split(",", MAX_VALUES)
		.map((piece) => {
			const value = trimmed(piece, next);
			next += piece.length + 1;
			return value;
		});
	const { start, end } = trimmed(line.text, line.start);
	return { name: trimmed(line.text.slice(0, colon), line.start), values, start, end };
}

export function trimmed(piece: string, pieceStart: number): AtlasWord {
	const text = piece.trim();
	const start = pieceStart + piece.length - piece.trimStart().length;
	return { text, start, end: start + text.length };
}
