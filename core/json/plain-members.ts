import type { Tape } from "./tape";
import { BOOLEAN, KIND_MASK, LARGE, NAME_SHIFT, NUMBER, NUMBERS, OBJECT, REPLACED, STRING } from "./tape-layout";

const RECENT_SIZE = 64;

/** A value that its kind says all about. No number in it reaches 1e9. */
export type PlainKind = keyof typeof KINDS;

/** The members that a reader has no need to see, when they have one of the kinds given for their name. */
export class PlainMembers {
	private readonly kindBits = new Map<string, number>();
	/** By the low bits of a name's id, the name that was asked for last and its kinds. This is quicker than the map. */
	private readonly recentNames = new Array<string>(RECENT_SIZE).fill("");
	private readonly recentBits = new Uint8Array(RECENT_SIZE);

	constructor(kindsByName: Iterable<readonly [string, readonly PlainKind[]]>) {
		for (const [name, kinds] of kindsByName) {
			this.kindBits.set(
				name,
				kinds.reduce((bits, kind) => bits | (1 << KINDS[kind]), 0),
			);
		}
	}

	includes(tape: Tape, member: number): boolean {
		const head = tape.head(member);
		const name = tape.names[head >>> NAME_SHIFT] ?? "";
		const slot = (head >>> NAME_SHIFT) & (RECENT_SIZE - 1);
		if (this.recentNames[slot] !== name) {
			this.recentNames[slot] = name;
			this.recentBits[slot] = this.kindBits.get(name) ?? 0;
		}
		return ((this.recentBits[slot] ?? 0) & (1 << (head & KIND_MASK))) !== 0 && (head & LARGE) === 0;
	}

	/** Whether an entry is an object with no other members than these. */
	fill(tape: Tape, entry: number): boolean {
		if ((tape.head(entry) & (KIND_MASK | REPLACED)) !== OBJECT) return false;
		// A plain member is one entry.
		for (let member = entry + 1, end = tape.after(entry); member < end; member++) {
			if (!this.includes(tape, member)) return false;
		}
		return true;
	}
}

const KINDS = { number: NUMBER, numbers: NUMBERS, string: STRING, boolean: BOOLEAN };
