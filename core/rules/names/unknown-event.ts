import type { Rule } from "../rule";
import { unknownNames } from "./unknown-names";

export const unknownEvent: Rule = {
	code: "unknown-event",
	severity: "error",
	effect: "breaks",
	what: "A key fires an event that the root's `events` does not declare.",
	why: "The loader throws.",
	example: { at: "/animations/wave/events/0", bad: '{ "name": "clop" }', good: '{ "name": "clap" }' },
	check: unknownNames("event"),
};
