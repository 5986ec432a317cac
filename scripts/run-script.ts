/** Runs a script's body. A failure prints its message, without a stack trace, and exits 1. */
export function runScript(body: () => Promise<void>): void {
	body().catch((error: unknown) => {
		console.error(messageOf(error));
		process.exitCode = 1;
	});
}

export function messageOf(error: unknown): string {
	return error instanceof Error ? error.message : String(error);
}
