import type { Tape } from "./tape";
import { BOOLEAN, NUMBER, NUMBERS, STRING } from "./tape-layout";

/** A value that its kind says all about. No number in it reaches 1e9. */
export type PlainKind = keyof typeof KINDS;

/** The members that a reader has no need to see, when they have one of the kinds given for their name. */
export class PlainMembers {
	private readonly kindBits = new Map<string, number>();

	constructor(kindsByName: Iterable<readonly [string, readonly PlainKind[]]>) {
		for (const [name, kinds] of kindsByName) {
			this.kindBits.set(
				name,
				kinds.reduce((bits, kind) => bits | (1 << KINDS[kind]), 0),
			);
		}
	}

	/** By the id of a name in the tape, a bit for each plain kind. */
	kindsIn({ nameTable }: Tape): Uint8Array {
		return nameTable.byId(this.kindBits);
	}
}

const KINDS = { number: NUMBER, numbers: NUMBERS, string: STRING, boolean: BOOLEAN };
