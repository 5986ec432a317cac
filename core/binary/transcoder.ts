import { quote } from "../base/wording";
import type { JsonNode } from "../json/json-node";
import type { Edition } from "./editions";
import type { Container, JsonSink, Key } from "./json-sink";
import type { JsonSource } from "./json-source";
import { Names } from "./names";
import { Misfit, type Wire } from "./wire";

/** A container to come back to. */
export type Place = number | JsonNode | undefined;

/**
 * What the layout is written against. Each step takes a value from the `source`, passes it through the `wire`, and puts
 * the result into the `sink`. Encoding has no sink and a wire that writes; decoding has no source and a wire that reads.
 * This class holds the structure and the names, and `members.ts` the plain values.
 */
export class Transcoder {
	readonly strings = new Names("string");
	/** The shared strings that have been referred to, in the order of their first use. */
	readonly usedStrings = new Set<string>();
	readonly bones = new Names("bone");
	readonly slots = new Names("slot");
	readonly skins = new Names("skin");
	readonly events = new Names("event");
	readonly animations = new Names("animation");
	readonly constraints = {
		ik: new Names("IK constraint"),
		transform: new Names("transform constraint"),
		path: new Names("path constraint"),
		physics: new Names("physics constraint"),
		slider: new Names("slider"),
	};
	/** Whether the binary has the data that only the editor needs. */
	nonessential = true;
	/** Whether the source has any such data. */
	foundNonessential = false;
	/** How many timelines have been moved. */
	timelines = 0;

	constructor(
		readonly edition: Edition,
		readonly wire: Wire,
		readonly source: JsonSource | undefined,
		readonly sink: JsonSink | undefined,
	) {}

	get place(): Place {
		return this.sink ? this.sink.place : this.source?.place;
	}

	set place(place: Place) {
		if (typeof place === "number") {
			if (this.sink) this.sink.place = place;
		} else if (this.source) this.source.place = place;
	}

	/** Runs `body` in a container that has been left. */
	revisit(place: Place, body: () => void): void {
		const here = this.place;
		this.place = place;
		body();
		this.place = here;
	}

	/** A member of the source, without taking it. */
	peek(name: string): JsonNode | undefined {
		return this.source?.place?.member(name);
	}

	/** The members or items of the source's container. */
	children(): readonly JsonNode[] {
		return this.source?.place?.children() ?? NONE;
	}

	open(key: Key, kind: Container, node: JsonNode | undefined): void {
		this.source?.open(node);
		this.sink?.open(key, kind);
	}

	close(keepsEmpty = true): void {
		this.source?.close();
		this.sink?.close(keepsEmpty);
	}

	/** A member that the JSON leaves out when it is empty. */
	section(name: string, kind: Container, body: () => void): void {
		this.open(name, kind, this.peek(name));
		body();
		this.close(false);
	}

	/** A count, and that many objects of a list. */
	list(name: string, item: (index: number) => void): void {
		this.section(name, "array", () => {
			const nodes = this.children();
			for (let index = 0, count = this.wire.count(nodes.length); index < count; index++) {
				this.open(index, "object", nodes[index]);
				item(index);
				this.close();
			}
		});
	}

	/** A count, and that many members of the open object. `key` moves the name of each, and `value` the rest. */
	entries(
		key: (name: string) => string,
		kind: Container,
		value: (name: string) => void,
		nodes: readonly JsonNode[] = this.children(),
		count = this.wire.count(nodes.length),
	): void {
		for (let index = 0; index < count; index++) {
			const node = nodes[index];
			this.source?.checkText(node?.name, node);
			const name = key(node?.name ?? "");
			this.open(name, kind, node);
			value(name);
			this.close();
		}
	}

	/** Moves what only the editor needs, if the binary has that. */
	forEditor(body: () => void): void {
		if (!this.nonessential) return;
		const before = this.source?.found;
		body();
		this.foundNonessential ||= before !== this.source?.found;
	}

	/** A name, as its index. */
	index(names: Names, name: string): string {
		return this.named(names, this.wire.varint(this.indexOf(names, name)));
	}

	indexOf(names: Names, name: string): number {
		if (!this.source) return 0;
		return names.indexOf(name) ?? this.fail(`there is no ${names.noun} ${quote(name)}`);
	}

	named(names: Names, index: number): string {
		return names.all[index] ?? this.fail(`there is no ${names.noun} number ${index >>> 0}`);
	}

	/** A string that is in the string table, where there is one. The runtimes take no empty string there. */
	shared(value: string | null): string | null {
		const { strings, wire } = this;
		if (!this.edition.stringTable) return wire.string(value);
		const index = wire.varint(value ? (strings.indexOf(value) ?? strings.add(value)) + 1 : 0);
		if (index === 0) return null;
		const name = this.named(strings, index - 1);
		this.usedStrings.add(name);
		return name;
	}

	required(name: string | null): string {
		return name ?? this.fail("a name is missing");
	}

	/** One of a few words, by the number that `move` moves. The runtimes let the case of some differ. */
	word(words: readonly string[], word: string, noun: string, move: (index: number) => number): string {
		const index = move(this.source ? words.findIndex((known) => known.toLowerCase() === word.toLowerCase()) : 0);
		return words[index] || this.fail(`there is no ${noun} ${this.source ? quote(word) : `number ${index}`}`);
	}

	fail(reason: string): never {
		throw new Misfit(reason);
	}
}

const NONE: readonly JsonNode[] = [];
