import { ProgressLocation, window } from "vscode";

/** Shows that work is going on: at once in the status bar, and in a notification when it turns out to be slow. */
export async function withProgress<Result>(title: string, work: Promise<Result>): Promise<Result> {
	const done = work.catch(() => undefined);
	const show = (location: ProgressLocation): unknown => window.withProgress({ location, title }, () => done);
	show(ProgressLocation.Window);
	const timer = setTimeout(() => show(ProgressLocation.Notification), SLOW_MS);
	try {
		return await work;
	} finally {
		clearTimeout(timer);
	}
}

const SLOW_MS = 1000;
