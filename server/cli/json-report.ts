import { printable } from "../../core/base/wording";

/** `JSON.stringify` leaves in some characters that a terminal obeys. Escaped, they parse to the same text. */
export function jsonReport(report: object): string {
	return `${JSON.stringify(report, null, 2).replace(/[^\n]+/g, printable)}\n`;
}
