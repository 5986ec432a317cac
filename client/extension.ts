import type { ExtensionContext } from "vscode";
import { registerCheckWorkspace } from "./check-workspace";
import { LanguageServer } from "./language-server";
import { registerPreview } from "./preview/register-preview";
import { registerRefactor } from "./refactor/register-refactor";
import { registerShowRule } from "./show-rule";
import { SkeletonDetector } from "./skeleton-detector";

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
	const languageServer = new LanguageServer(context);
	server = languageServer;
	context.subscriptions.push(
		new SkeletonDetector(() => languageServer.startInBackground()),
		registerCheckWorkspace(languageServer),
		registerShowRule(context),
		registerRefactor(languageServer),
	);
	registerPreview(context, languageServer);
}

export function deactivate(): Promise<void> | undefined {
	return server?.stop();
}
