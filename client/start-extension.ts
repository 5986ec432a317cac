import type { ExtensionContext } from "vscode";
import { followBackgroundTabs } from "./background-tabs";
import { registerCheckWorkspace } from "./check-workspace";
import { registerConfigCommands } from "./config-commands";
import { registerCopy } from "./copy/register-copy";
import { type ClientFactory, LanguageServer } from "./language-server";
import { registerNewRig } from "./new-rig/register-new-rig";
import { registerOpenSample } from "./open-sample";
import { registerPreview } from "./preview/register-preview";
import { registerRefactor } from "./refactor/register-refactor";
import { registerShowRule } from "./show-rule";
import { SkeletonDetector } from "./skeleton-detector";
import { registerTarget } from "./target/register-target";

let server: LanguageServer | undefined;

/** All of the extension, on the desktop and on the web. They differ only in where the server runs. */
export function startExtension(context: ExtensionContext, newClient: ClientFactory): void {
	const languageServer = new LanguageServer(newClient);
	server = languageServer;
	context.subscriptions.push(
		new SkeletonDetector(() => languageServer.startInBackground()),
		followBackgroundTabs(languageServer),
		registerCheckWorkspace(languageServer),
		registerShowRule(context),
		registerTarget(languageServer),
		registerConfigCommands(),
		registerOpenSample(context),
		registerRefactor(languageServer),
		registerCopy(languageServer),
		registerNewRig(languageServer),
	);
	registerPreview(context, languageServer);
}

export function stopExtension(): Promise<void> | undefined {
	return server?.stop();
}
