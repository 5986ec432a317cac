import type { Span } from "../protocol/problem";
import type { RepeatedMember } from "./syntax-fault";
import type { Tape } from "./tape";
import { SHADOWED } from "./tape-layout";

/** `JSON.parse` keeps the last of two members with one name. This marks the others as shadowed, and lists them. */
export class RepeatFinder {
	readonly found: RepeatedMember[] = [];
	/** By name id, the member with that name that was met last, and its object. */
	private readonly lastWithName: number[] = [];
	private readonly lastOwner: number[] = [];

	constructor(private readonly tape: Tape) {}

	/** For the object that has just been closed. */
	shadowIn(object: number): void {
		const { tape, lastOwner, lastWithName } = this;
		while (lastOwner.length < tape.names.length) {
			lastOwner.push(-1);
			lastWithName.push(-1);
		}
		for (let member = object + 1; member < tape.length; member = tape.after(member)) {
			if (tape.has(member, SHADOWED)) continue;
			const id = tape.nameId(member);
			if (lastOwner[id] === object) {
				const earlier = lastWithName[id] ?? member;
				tape.mark(earlier, SHADOWED);
				this.found.push({ name: tape.name(member), earlier: this.spanOf(earlier), later: this.spanOf(member) });
			}
			lastOwner[id] = object;
			lastWithName[id] = member;
		}
	}

	private spanOf(member: number): Span {
		return { start: this.tape.nameStart(member), end: this.tape.end(member) };
	}
}
