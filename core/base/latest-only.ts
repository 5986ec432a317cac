/**
 * Keeps one request in flight. However often the returned function is called while `task` runs, `task` runs just once
 * more, so work that has been superseded is never started. `task` reads its own inputs and handles its own errors.
 */
export function latestOnly(task: () => Promise<void>): () => void {
	let running = false;
	let wanted = false;

	async function run(): Promise<void> {
		running = true;
		try {
			while (wanted) {
				// Changes that are made together are seen together.
				await undefined;
				wanted = false;
				await task();
			}
		} finally {
			running = false;
		}
	}

	return () => {
		wanted = true;
		if (!running) void run();
	};
}
