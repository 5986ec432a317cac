import { setFlagsFromString } from "node:v8";

/**
 * Node 20 has only V8's slow optimiser, which is still compiling when a check of 2 MB ends or the first keys are typed,
 * and takes the cores while it does. Told to copy less code and to wait longer, it does much less of that work, for code that
 * ends up about a tenth slower. Later versions of V8 have a quick optimiser too, and other flags.
 *
 * What `staysOpen` also skips the interpreter, in which the code of a keystroke would stay for the first dozens of them.
 */
export function tuneOptimiser({ staysOpen = false }: { readonly staysOpen?: boolean } = {}): void {
	if (!process.versions.v8.startsWith("11.3.")) return;
	// Node's own modules come compiled for the default flags, so the streams are loaded first.
	void [process.stdout, process.stderr];
	setFlagsFromString("--max-inlined-bytecode-size=100");
	setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
	setFlagsFromString("--no-turbo-loop-peeling");
	setFlagsFromString("--interrupt-budget=200000");
	if (staysOpen) setFlagsFromString("--always-sparkplug");
}
