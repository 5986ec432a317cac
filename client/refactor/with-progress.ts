import { type CancellationToken, CancellationTokenSource, ProgressLocation, window } from "vscode";

/**
 * Shows that work is going on: at once in the status bar, and when it turns out to be slow in a notification, from
 * which it can be cancelled. That does not wait for the work to stop.
 */
export async function withProgress<Result>(
	title: string,
	work: (token: CancellationToken) => Promise<Result>,
): Promise<Result | "cancelled"> {
	const source = new CancellationTokenSource();
	const cancelled = new Promise<"cancelled">((resolve) =>
		source.token.onCancellationRequested(() => resolve("cancelled")),
	);
	const outcome = Promise.race([cancelled, work(source.token)]);
	const show = (location: ProgressLocation, cancellable: boolean): unknown =>
		window.withProgress({ location, title, cancellable }, (_, button) => {
			button.onCancellationRequested(() => source.cancel());
			return outcome.catch(() => undefined);
		});
	show(ProgressLocation.Window, false);
	const timer = setTimeout(() => show(ProgressLocation.Notification, true), SLOW_MS);
	try {
		return await outcome;
	} finally {
		clearTimeout(timer);
		source.dispose();
	}
}

const SLOW_MS = 1000;
