import { capitalised } from "../../core/base/wording";
import type { PartialIntent } from "../../core/protocol/intents";
import type { Refactoring } from "../../core/refactor/refactoring";

export interface PaletteCommand {
	readonly command: string;
	readonly title: string;
	/** What the command sends to the server, which asks for the rest. */
	readonly intent: PartialIntent;
}

export function paletteCommandsOf(refactoring: Refactoring): PaletteCommand[] {
	const { kind, title, alsoCalled, command = kind, topics = {}, offersAt } = refactoring;
	if (!offersAt) return [];
	return [
		// The palette searches nothing but titles.
		{ command: `rigscope.${command}`, title: `${title}…${alsoCalled ? ` (${alsoCalled})` : ""}`, intent: { kind } },
		...Object.entries(topics).map(([topic, topicTitle]) => ({
			command: `rigscope.${kind}${capitalised(topic)}`,
			title: `${topicTitle}…`,
			intent: { kind, topic },
		})),
	];
}

/** The extension's manifest, with these commands after its hand-written ones. */
export function manifestWith(manifestText: string, palette: readonly PaletteCommand[]): unknown {
	const manifest = JSON.parse(manifestText);
	const { contributes } = manifest;
	const isHandWritten = ({ command }: { command: string }): boolean => !palette.some((it) => it.command === command);
	contributes.commands = [
		...contributes.commands.filter(isHandWritten),
		...palette.map(({ command, title }) => ({ command, title, category: "Rigscope" })),
	];
	contributes.menus.commandPalette = [
		...contributes.menus.commandPalette.filter(isHandWritten),
		...palette.map(({ command }) => ({ command, when: IN_A_SKELETON })),
	];
	return manifest;
}

const IN_A_SKELETON = "editorLangId == spine-json || resourcePath in rigscope.skeletonPaths";
