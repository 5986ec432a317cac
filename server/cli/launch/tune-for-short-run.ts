import { setFlagsFromString } from "node:v8";

/**
 * Node 20 has only V8's slow optimiser, which is still compiling when a check of 2 MB ends, and takes the other core
 * while it does. Told to inline less and to wait longer, it does a third of that work, and long runs lose nothing.
 * Later versions have a quick optimiser too, and other flags.
 */
export function tuneForShortRun(): void {
	if (!process.version.startsWith("v20.")) return;
	// Node's own modules come compiled for the default flags, so those that a report needs are loaded first.
	void [process.stdout, process.stderr];
	setFlagsFromString(
		"--max-inlined-bytecode-size=90 --max-inlined-bytecode-size-cumulative=200 --interrupt-budget=150000",
	);
}
