import type { URI } from "vscode-uri";
import { type CheckOptions, type RigAnalysis, SourceText } from "../../core";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { Refusal } from "../../core/protocol/intents";
import type { Problem } from "../../core/protocol/problem";
import { checkAtlasFile } from "../project/check-atlas-file";
import { checkRigFile } from "../project/check-rig-file";
import { type CheckedFile, withOneProblem, withoutProblems } from "../project/checked-file";
import { ConfigFile } from "../project/config-file";
import type { FileCache } from "../project/file-cache";
import { findSurroundings, type Surroundings } from "../project/find-surroundings";
import { isMotionSlow, judgeMotion } from "./judge-motion";
import type { OpenDocument } from "./open-document";
import type { Session } from "./session";

export interface CheckedDocument extends CheckedFile {
	/** The atlas and the config that a rig was checked with. Their own faults show in their own files. */
	readonly companions: readonly URI[];
}

/** The problems of an open document: none when it is not ours. Undefined when it changed in the meantime. */
export async function checkDocument(
	open: OpenDocument,
	session: Session,
	{ motion = "all", fixes }: Pick<CheckOptions, "motion" | "fixes"> = {},
): Promise<CheckedDocument | undefined> {
	const { version, rig, uri } = open;
	const isCurrent = (): boolean => open.version === version && session.document(uri) === open;
	if (open.isAtlas || open.isConfig) {
		const checked = await session.files.get(uri, checkCompanion);
		return isCurrent() ? { ...checked, companions: [] } : undefined;
	}
	if (!rig) return open.tooLarge ? notChecked(open.tooLarge) : { ...withoutProblems(open.source), companions: [] };

	if (motion === "all" && isMotionSlow(rig) && !(await judgeMotion(open, rig, session))) return undefined;
	const [surroundings, encoding] = await Promise.all([findSurroundings(uri, rig, session.files), open.encoding()]);
	const syntax = !session.options.syntaxCheckedLanguages?.includes(open.languageId);
	return isCurrent() ? checkRigAt(uri, rig, surroundings, { encoding, syntax, motion, fixes }) : undefined;
}

export function notChecked({ refusal }: Refusal): CheckedDocument {
	return { ...withOneProblem("file-too-large", "warning", refusal), companions: [] };
}

export function checkRigAt(
	uri: URI,
	rig: RigAnalysis,
	surroundings: Surroundings,
	file: Pick<CheckOptions, "encoding" | "syntax" | "motion" | "fixes">,
): CheckedDocument {
	const { art, otherAtlases, configFile } = surroundings;
	if (configFile?.excludes(fileBehind(uri))) return { ...withoutProblems(rig.source), companions: [] };
	const checked = checkRigFile(rig, surroundings, file);
	return {
		...checked,
		problems: [...unreadableFiles(surroundings), ...checked.problems],
		companions: [
			...(art.kind === "atlas" ? [art.uri] : []),
			...otherAtlases.map(({ uri }) => uri),
			...(configFile?.chain.map(({ uri }) => uri) ?? []),
		],
	};
}

/** Checks a config file or an atlas. */
export async function checkCompanion(uri: URI, cache: FileCache): Promise<CheckedFile> {
	// A config that another extends may have any name.
	if (!/\.json$/i.test(uri.path)) return checkAtlasFile(uri, cache);
	const configFile = await cache.get(uri, ConfigFile.read);
	return { ...withoutProblems(configFile?.source ?? new SourceText("")), problems: configFile?.problems ?? [] };
}

/** What makes the command line give up is one more problem in an editor. */
function unreadableFiles({ failure }: Surroundings): Problem[] {
	if (!failure) return [];
	const message = `This rig was checked without ${failure.uri.fsPath}: ${failure.message}.`;
	return [{ code: "unreadable-file", severity: "error", message, pointer: "", start: 0, end: 1, fixes: [] }];
}
