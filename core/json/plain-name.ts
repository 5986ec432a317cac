import { matchAt } from "./read-characters";
import type { Scan } from "./scanner";
import { DAMAGED } from "./tape-layout";

/** The name that starts there, with its quotes, if it has no escape and no fault. */
export function plainNameAt(text: string, start: number): string | undefined {
	return matchAt(PLAIN_NAME, text, start);
}

const PLAIN_NAME = /"[ !#-[\]-\uffff]*"/y;

/** Whether a member could have been scanned under this other name with all else the same. */
export function mayTakeName({ tape, repeats }: Scan, owner: number, member: number, name: string): boolean {
	if (tape.has(owner, DAMAGED) || repeats.some((repeat) => repeat.name === tape.name(member))) return false;
	return [-1, member].includes(tape.member(owner, name));
}
