/** What was thrown, as text that can cross to another process or be shown. */
export function errorMessage(error: unknown): string {
	return error instanceof Error ? error.message : String(error);
}
