import { printable } from "./printable";

const LONGEST_QUOTED = 80;

/** A name from a rig, fit for one line of a message. */
export function quote(name: string): string {
	return printable(JSON.stringify(name.length > LONGEST_QUOTED ? `${name.slice(0, LONGEST_QUOTED)}…` : name));
}
