import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Empties every `WeakRef` whose target nothing else holds. */
export async function collectGarbage() {
	// A `WeakRef` holds its target until the turn ends.
	await setImmediate();
	setFlagsFromString("--expose-gc");
	runInNewContext("gc")();
}
