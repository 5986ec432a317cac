import { commands, type Disposable, type ExtensionContext, Uri } from "vscode";

/** Opens the rule reference, rendered and at a rule's heading. A link to the file would open its source, at the top. */
export function registerShowRule(context: ExtensionContext): Disposable {
	const page = Uri.joinPath(context.extensionUri, "docs", "rules.md");
	return commands.registerCommand("rigscope.showRule", (code: string = "") =>
		commands.executeCommand("markdown.showPreviewToSide", page.with({ fragment: code })),
	);
}

export const RULE_LINK = "command:rigscope.showRule?%5B%22{code}%22%5D";
