import { type CodeAction, CodeActionKind, Command, CreateFile, type WorkspaceEdit } from "vscode-languageserver";
import { type URI, Utils } from "vscode-uri";
import { CONFIG_FILE_NAME, editConfig, explainRule, SourceText } from "../../core";
import { type ConfigChange, REQUIRE_NAMES } from "../../core/protocol/config";
import type { Problem } from "../../core/protocol/problem";
import { hasNeighbours, keyOf, pathFrom, pathWithin } from "../files/paths";
import { ConfigFile } from "../project/config-file";
import type { OpenDocument } from "./open-document";
import { rangeEditOf } from "./ranges";
import type { Session } from "./session";
import { toDiagnostic } from "./to-diagnostics";

/** For each problem, a quick fix that adds it to `ignore`. */
export async function ignoreActions(
	problems: readonly Problem[],
	open: OpenDocument,
	session: Session,
): Promise<CodeAction[]> {
	const ignorable = problems.filter(({ code }) => code !== "syntax-error" && explainRule(code));
	const config = ignorable.length > 0 && !open.isConfig ? await configFor(open, session) : undefined;
	if (!config) return [];
	const distinct = new Map(ignorable.map((problem) => [`${problem.code} ${problem.pointer}`, problem]));
	return [...distinct.values()].flatMap((problem) => {
		const { code, pointer } = problem;
		const action = config.actionFor({
			setting: "ignore",
			value: { rule: code, files: config.glob, ...(pointer && { pointer }) },
		});
		const title = `Ignore ${code} ${pointer ? "here" : "in this file"}, in ${CONFIG_FILE_NAME}`;
		const diagnostics = [toDiagnostic(problem, open.source, open.id, session)];
		return action ? [{ title, kind: CodeActionKind.QuickFix, diagnostics, ...action }] : [];
	});
}

/** The action that adds all of a rig's names to `require`. None when they are all there. */
export async function requireActions(open: OpenDocument, session: Session): Promise<CodeAction[]> {
	const config = open.rig && (await configFor(open, session));
	const action = open.rig && config?.actionFor({ setting: "require", glob: config.glob, value: open.rig.names() });
	return action ? [{ title: `Require this rig's names in ${CONFIG_FILE_NAME}`, kind: REQUIRE_NAMES, ...action }] : [];
}

/** Where a config goes when a file has none: at the top of its workspace folder, or else beside it. */
export function newConfigFor(file: URI, { workspaceFolders }: Session): URI {
	const folder = workspaceFolders.find((root) => pathWithin(root, file) !== undefined);
	return Utils.joinPath(folder ?? Utils.dirname(file), CONFIG_FILE_NAME);
}

interface EditableConfig {
	/** Matches the document and nothing else. */
	readonly glob: string;
	actionFor(change: ConfigChange): Pick<CodeAction, "edit" | "command"> | undefined;
}

async function configFor(open: OpenDocument, session: Session): Promise<EditableConfig | undefined> {
	if (!hasNeighbours(open.file)) return undefined;
	const found = await ConfigFile.find(Utils.dirname(open.file), session.files).catch(() => null);
	const { documentChanges, resourceOperations } = session.client.capabilities.workspace?.workspaceEdit ?? {};
	const canCreate = documentChanges && resourceOperations?.includes("create");
	if (found === null || (!found && !canCreate)) return undefined;
	const configUri = found?.uri ?? newConfigFor(open.file, session);
	const uri = keyOf(configUri);
	const source = found?.source ?? new SourceText("{ }");
	const { saveCommand } = session.options;
	return {
		glob: (pathFrom(Utils.dirname(configUri), open.file) ?? "").replace(/[\\*?[\]{}()!+@|"]/g, "\\$&"),
		actionFor(change): ReturnType<EditableConfig["actionFor"]> {
			const result = editConfig(source.toString(), change);
			if ("refusal" in result || result.edits.length === 0) return undefined;
			const edits = found
				? result.edits.map((edit) => rangeEditOf(edit, source))
				: result.edits.map(({ text }) => rangeEditOf({ start: 0, end: 0, text: `${text}\n` }, source));
			const textDocument = { uri, version: session.document(uri)?.version ?? null };
			const edit: WorkspaceEdit = documentChanges
				? { documentChanges: [...(found ? [] : [CreateFile.create(uri)]), { textDocument, edits }] }
				: { changes: { [uri]: edits } };
			return { edit, command: saveCommand ? Command.create("Save the config", saveCommand, uri) : undefined };
		},
	};
}
