import { type QuickPickItem, QuickPickItemKind, type TextEditor, window } from "vscode";
import { capitalised } from "../../core/base/wording";
import type { Clip, Mapping, MissingPart, PasteFields } from "../../core/protocol/copying";
import type { Refusal } from "../../core/protocol/intents";
import type { Subject } from "../../core/protocol/subject";
import { plainText } from "../plain-text";
import { cursorOf } from "../refactor/register-refactor";
import { MOVED_ON, runEdit } from "../refactor/run-edit";
import { withProgress } from "../refactor/with-progress";
import type { RigServer } from "../rig-server";

/** Asks where the copied keys go and what stands for each part that the rig lacks, then pastes them as one edit. */
export async function paste(server: RigServer, editor: TextEditor, clip: Clip): Promise<Refusal | undefined> {
	const { textDocument, range } = cursorOf(editor);
	const cursor = await server.request("rigscope/locate", { textDocument, position: range.start });
	const map: Mapping[] = [];
	let place: Place | undefined;
	// A slot or a skin that has been mapped may turn out to lack attachments, so the server is asked again.
	for (;;) {
		const outlook = await withProgress("Matching the names", (token) =>
			server.request("rigscope/pasteOutlook", { textDocument, intent: { ...clip, map } }, token),
		);
		if (outlook === "cancelled") return undefined;
		if (!outlook || "refusal" in outlook) return outlook ?? MOVED_ON;
		place ??= await askPlace(clip, outlook.animations, cursor ?? undefined);
		// An attachment that was mapped for one skin may be missing from another. It is not asked for twice.
		const unasked = outlook.missing.filter((part) => !map.some((entry) => isFor(entry, part)));
		const answers = place && (await askCounterparts(unasked));
		if (!answers) return undefined;
		map.push(...answers);
		if (answers.length < unasked.length || answers.every(({ to }) => to === null)) break;
	}
	return runEdit(server, { textDocument, sketch: { ...clip, ...place, map, ask: [] } });
}

type Place = Pick<PasteFields, "as" | "at">;

async function askPlace(clip: Clip, names: readonly string[], cursor: Subject | undefined): Promise<Place | undefined> {
	const [name, ...more] = clip.animations;
	if (name === undefined || more.length > 0) return {};
	if (!clip.timelines && clip.from === undefined) {
		if (!names.includes(name)) return {};
		const as = await askName(
			"This rig has an animation of that name. Keep the name to replace it, or type another.",
			name,
		);
		return as === undefined ? undefined : { as };
	}
	const likeliest = [cursor?.animation, name].filter((it): it is string => it !== undefined && names.includes(it));
	const items = [...new Set([...likeliest, ...names])].map((as) => ({ label: plainText(as), as }));
	const chosen = await window.showQuickPick([...items, { label: "A new animation…", as: undefined }], {
		placeHolder: "Paste the keys into which animation?",
	});
	const as = chosen && (chosen.as ?? (await askName("The name of the new animation", name)));
	if (as === undefined || clip.from === undefined) return as === undefined ? undefined : { as };
	const time = await window.showInputBox({
		prompt: "The time of the first key, in seconds",
		value: String((as === cursor?.animation ? cursor.time : undefined) ?? clip.from),
		validateInput: (text) => (text.trim() !== "" && Number(text) >= 0 ? undefined : "Type a number, 0 or more."),
	});
	return time === undefined ? undefined : { as, at: Number(time) };
}

function askName(prompt: string, value: string): Thenable<string | undefined> {
	return window.showInputBox({ prompt, value, validateInput: (text) => (text === "" ? "Type a name." : undefined) });
}

/** Fewer answers than parts when the user leaves the rest out, which the edit then lists. Nothing when they back out. */
async function askCounterparts(missing: readonly MissingPart[]): Promise<Mapping[] | undefined> {
	const answers: Mapping[] = [];
	for (const [index, { kind, name, slot, label, candidates, nearest }] of missing.entries()) {
		const rest = missing.length - index;
		const items: (QuickPickItem & { readonly to?: string | null })[] = [
			...(nearest === undefined ? [] : [{ label: plainText(nearest), description: "the nearest name", to: nearest }]),
			{ label: "$(close) Leave it out", to: null },
			...(rest > 1 ? [{ label: `$(close-all) Leave out all ${rest} that have no counterpart` }] : []),
			{ label: "", kind: QuickPickItemKind.Separator },
			...candidates.filter((to) => to !== nearest).map((to) => ({ label: plainText(to), to })),
		];
		const chosen = await window.showQuickPick(items, {
			title: `Paste Animation (${index + 1} of ${missing.length})`,
			placeHolder: `${capitalised(label)} is not in this rig. What stands for it?`,
		});
		if (!chosen) return undefined;
		if (chosen.to === undefined) break;
		answers.push({ kind, slot, from: name, to: chosen.to });
	}
	return answers;
}

function isFor(entry: Mapping, { kind, name, slot }: MissingPart): boolean {
	return entry.kind === kind && entry.from === name && entry.slot === slot;
}
