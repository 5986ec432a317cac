import { setFlagsFromString } from "node:v8";

/**
 * V8's optimiser is still compiling when a check of 2 MB ends or the first keys are typed, and takes the cores while it
 * does. Told to copy less code and to wait longer, it does much less of that work, for code that ends up about a tenth slower.
 *
 * The server also skips the interpreter, in which the code of a keystroke would stay for the first dozens of them. The player
 * of `check --play` runs a few functions for every frame, so it may copy more.
 */
export function tuneOptimiser(program: "command" | "server" | "player"): void {
	const { versions } = process;
	const wait = WAIT_BY_V8[versions.v8.split(".", 2).join(".")];
	if (!wait || OTHER_HOSTS.some((host) => host in versions)) return;
	// Node's own modules come compiled for the default flags, so the streams are loaded first.
	void [process.stdout, process.stderr];
	const [each, inAll] = program === "player" ? [250, 400] : [100, 150];
	setFlagsFromString(`--max-inlined-bytecode-size=${each}`);
	setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${inAll}`);
	setFlagsFromString("--no-turbo-loop-peeling");
	setFlagsFromString(wait);
	if (program === "server") setFlagsFromString("--always-sparkplug");
}

/** Measured on Node 20, 22 and 24. Another V8 may lack a flag, and would say so on standard error. */
const WAIT_BY_V8: Readonly<Record<string, string>> = {
	"11.3": "--interrupt-budget=200000",
	"12.4": "--invocation-count-for-turbofan=6000",
	// Only this one has a quick optimiser to bridge the wait.
	"13.6": "--invocation-count-for-turbofan=30000",
};

/** They give a version of V8 too, but need not let a running program set its flags. */
const OTHER_HOSTS = ["electron", "bun", "deno"];
