import { BOOLEAN, LARGE, NUMBER, NUMBERS, STRING, type Tape } from "./tape";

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

	includes(tape: Tape, member: number): boolean {
		return ((this.kindBits.get(tape.name(member)) ?? 0) & (1 << tape.kind(member))) !== 0 && !tape.has(member, LARGE);
	}
}

const KINDS = { number: NUMBER, numbers: NUMBERS, string: STRING, boolean: BOOLEAN };
