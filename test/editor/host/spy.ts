import * as vscode from "vscode";

/** Tells of each call to a method, which still runs. The suite and the extension share one `vscode` object. */
export function spyOn(owner: object, name: string, onCall: (result, args) => unknown): vscode.Disposable {
	const original = Object.getOwnPropertyDescriptor(owner, name);
	// Reading the getter of a proposed API throws.
	if (original?.get) return new vscode.Disposable(() => {});
	const method = owner[name];
	owner[name] = (...args) => {
		const result = method.apply(owner, args);
		onCall(result, args);
		return result;
	};
	return new vscode.Disposable(() => (owner[name] = method));
}

/** Stands in for the user, in the parts of `vscode.window` that wait for one. */
export async function withWindow(answers: object, run: () => Promise<void>) {
	const originals = Object.fromEntries(Object.keys(answers).map((name) => [name, vscode.window[name]]));
	Object.assign(vscode.window, answers);
	await run().finally(() => Object.assign(vscode.window, originals));
}
