import type { AtlasField, AtlasWord, Block } from "./atlas";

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

function linesOf(text: string): AtlasWord[] {
	let next = 0;
	return text.split(text.includes("\r") ? /\r\n?|\n/ : "\n").map((line) => {
		const [start, end] = [next, next + line.length];
		next = end + (text.startsWith("\r\n", end) ? 2 : 1);
		return { text: line, start, end };
	});
}

export function readField({ text, start }: AtlasWord): AtlasField {
	const colon = text.indexOf(":");
	const name = trimmed(text.slice(0, colon), start);
	const values: AtlasWord[] = [];
	for (let mark = colon; mark >= 0 && values.length < MAX_VALUES; ) {
		const from = mark + 1;
		mark = text.indexOf(",", from);
		values.push(trimmed(text.slice(from, mark < 0 ? text.length : mark), start + from));
	}
	return { name, values, start: name.start, end: start + text.trimEnd().length };
}

export function trimmed(piece: string, pieceStart: number): AtlasWord {
	const text = piece.trim();
	const start = pieceStart + (text.length === piece.length ? 0 : piece.length - piece.trimStart().length);
	return { text, start, end: start + text.length };
}
