import { shortestFloat32 } from "../base/float32";
import { counted, quote } from "../base/wording";
import type { JsonNode } from "../json/json-node";
import { Misfit } from "./wire";

/** Something in the JSON that the binary does not hold as it is written. */
export interface Loss {
	/** RFC 6901, to the first place of its kind. */
	readonly pointer: string;
	readonly message: string;
}

/** The JSON that is being encoded. It notes what the layout takes from it, and so knows what is left behind. */
export class JsonSource {
	/** The container that values come from. The layout also opens those that are absent. */
	place: JsonNode | undefined;
	/** How many members have been found. */
	found = 0;
	private readonly outer: (JsonNode | undefined)[] = [];
	/** By where a value starts in the text. */
	private readonly taken: Uint8Array;
	private readonly lost = new Map<string, { readonly first: Loss; count: number }>();

	/** With `wantsAscii`, any other character is a loss, but for one in the header, where nothing is looked up. */
	constructor(
		private readonly root: JsonNode,
		private readonly wantsAscii: boolean,
	) {
		this.place = root;
		this.taken = new Uint8Array(root.end);
	}

	open(node: JsonNode | undefined): void {
		if (node) this.taken[node.start] = OPENED;
		this.outer.push(this.place);
		this.place = node;
	}

	close(): void {
		this.place = this.outer.pop();
	}

	/** A member, with all that is in it. */
	take(name: string): JsonNode | undefined {
		const node = this.place?.member(name);
		if (!node) return undefined;
		this.taken[node.start] = WHOLE;
		this.found++;
		return node;
	}

	text(name: string): string | undefined {
		const node = this.take(name);
		this.checkText(node?.string, node);
		return node?.string;
	}

	float(name: string): number | undefined {
		const node = this.take(name);
		const value = node?.number;
		if (value !== undefined && losesPrecision(value)) this.loseDigits(value, node);
		return value;
	}

	floats(name: string): number[] {
		const node = this.take(name);
		const values = node?.numbers() ?? [];
		const stray = values.findIndex(Number.isNaN);
		if (stray >= 0) throw new Misfit(`item ${stray} of ${quote(name)} is not a number`);
		const index = values.findIndex(losesPrecision);
		if (index >= 0) this.loseDigits(values[index] ?? 0, node?.item(index));
		return values;
	}

	checkText(text: string | undefined, at: JsonNode | undefined): void {
		if (this.wantsAscii && /\P{ASCII}/u.test(text ?? "") && !at?.pointer.startsWith("/skeleton/"))
			this.lose("The JavaScript runtime 3.8 garbles a character outside ASCII in a binary, though not in JSON.", at);
		if (!text || !/[\ud800-\udfff]/.test(text)) return;
		const outcome =
			"is written as the Java and JavaScript runtimes read it; spine-csharp and spine-cpp will misread it";
		this.lose(`A character beyond U+FFFF, such as an emoji, ${outcome}.`, at);
	}

	/** Losses of one `kind` are told as one. */
	lose(message: string, at: JsonNode | undefined = this.place, kind = message): void {
		const known = this.lost.get(kind);
		if (known) known.count++;
		else this.lost.set(kind, { first: { pointer: at?.pointer ?? "", message }, count: 1 });
	}

	/** To be called once, when all is encoded. */
	losses(): Loss[] {
		this.loseUntaken(this.root);
		return Array.from(this.lost.values(), ({ first: { pointer, message }, count }) => ({
			pointer,
			message: count > 1 ? `${message} The same goes for ${counted(count - 1, "more place")}.` : message,
		}));
	}

	private loseUntaken(container: JsonNode): void {
		for (const node of container.children()) {
			const taken = this.taken[node.start];
			if (taken === OPENED) this.loseUntaken(node);
			else if (taken !== WHOLE && !/^(null|\[\s*\]|\{\s*\})$/.test(node.text)) {
				this.lose(`A binary has no place for ${quote(node.name)} here, so it is left out.`, node);
			}
		}
	}

	private loseDigits(value: number, at: JsonNode | undefined): void {
		this.lose(`${value} becomes ${shortestFloat32(Math.fround(value))}, the nearest 32-bit float.`, at, "digits");
	}
}

const OPENED = 1;
const WHOLE = 2;

/** Exports keep at most five decimals of anything but a UV. */
export const VISIBLE_CHANGE = 1e-4;

function losesPrecision(value: number): boolean {
	const changes = (stored: number): boolean => Math.abs(stored - value) > VISIBLE_CHANGE;
	return changes(Math.fround(value)) && changes(shortestFloat32(Math.fround(value)));
}
