import { errorMessage } from "../core/base/error-message";

/** Runs a script's body. A failure prints its message, without a stack trace, and exits 1. */
export function runScript(body: () => Promise<void>): void {
	body().catch((error: unknown) => {
		console.error(errorMessage(error));
		process.exitCode = 1;
	});
}
