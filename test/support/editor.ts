import { readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { VSIX } from "../../scripts/build/write-vsix";
import type { Settings } from "../../scripts/tools/editor-profile";
import { type EditorSession, startEditorSession } from "./editor-session";
import { createWorkspace, fillWorkspace, type WorkspaceContent } from "./editor-workspace";

export interface Opening extends WorkspaceContent {
	/** The file to show first, by its path in the workspace. */
	readonly open: string;
}

export interface EditorOptions extends Opening {
	readonly settings?: Settings;
	/** Opens the workspace in Restricted Mode. */
	readonly untrusted?: boolean;
}

/** Installs the packed extension in a fresh VS Code, and opens a file of a scratch workspace. */
export async function openEditor(options: EditorOptions): Promise<Editor> {
	const { scratch, workspace } = await createWorkspace(options);
	const settings = { ...typingSettings, ...options.settings };
	const session = await startEditorSession({ vsix: VSIX, settings, untrusted: options.untrusted });
	const editor = new Editor(session, scratch, workspace);
	try {
		await editor.load(options.open);
		return editor;
	} catch (error) {
		await editor.close();
		throw error;
	}
}

/** Typed text arrives as it is typed, and tab stops are always 4 columns apart. */
const typingSettings: Settings = {
	"editor.autoClosingBrackets": "never",
	"editor.autoClosingQuotes": "never",
	"editor.quickSuggestions": { other: "off", comments: "off", strings: "off" },
	"editor.suggestOnTriggerCharacters": false,
	"editor.detectIndentation": false,
	"editor.minimap.enabled": false,
	// With no GPU, every frame of an animation is painted by a core that the tests need.
	"editor.cursorBlinking": "solid",
	"workbench.reduceMotion": "on",
};

/** A VS Code window, driven as a person would. Each method waits for its own result. */
export class Editor {
	readonly page: Page;
	/** The content of the visible webview. */
	readonly webview: FrameLocator;
	#file = "";

	constructor(
		private readonly session: EditorSession,
		private readonly scratch: string,
		readonly workspace: string,
	) {
		this.page = session.page;
		this.webview = this.page.frameLocator("iframe.webview.ready").frameLocator("iframe#active-frame");
	}

	/** Loads the window anew, showing a file. */
	async load(file: string): Promise<void> {
		await this.page.goto(this.session.server.windowUrl(this.workspace, { openFile: join(this.workspace, file) }));
		await this.#showing(file);
	}

	/** Closes all that is open, and replaces the workspace's files. */
	async startOver(opening: Opening): Promise<void> {
		// A webview that has the focus may swallow the palette's shortcut.
		await this.page.locator(".part.statusbar").focus();
		await this.runCommand("File: Save All");
		await this.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
		await this.runCommand("View: Close All Editors");
		await this.page.locator(".tabs-container .tab").first().waitFor({ state: "detached" });
		if (await this.page.locator(".part.panel").isVisible()) await this.runCommand("View: Toggle Panel Visibility");
		for (const name of await readdir(this.workspace)) await rm(join(this.workspace, name), { recursive: true });
		await fillWorkspace(this.workspace, opening);
		// Quick Open would answer from its list of the old files.
		await this.page.locator(".explorer-item").getByText(opening.open, { exact: true }).click();
		await this.#showing(opening.open);
	}

	async openFile(file: string): Promise<void> {
		await this.#quickInput("ControlOrMeta+p", file);
		await this.pick(basename(file));
		await this.#showing(file);
	}

	/** Runs a command by its title in the palette, such as "Rigscope: Open Preview". */
	async runCommand(title: string): Promise<void> {
		await this.#quickInput("F1", `>${title}`);
		await this.pick(title);
	}

	/** Clicks the first row of the open quick pick that has this text. */
	async pick(text: string): Promise<void> {
		await this.#row(text).click();
	}

	/** Opens the preview beside the text, and returns its content. */
	async openPreview(): Promise<FrameLocator> {
		await this.focusText();
		await this.runCommand("Rigscope: Open Preview");
		await this.webview.locator("canvas").first().waitFor();
		return this.webview;
	}

	async focusText(): Promise<void> {
		// A click on a line would scroll it sideways and move the cursor.
		await this.page
			.locator(`.tab[data-resource-name="${basename(this.#file)}"]`)
			.first()
			.click();
		await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
	}

	/** Puts the cursor at a line and column as the status bar counts them: from 1, with a tab up to 4 columns wide. */
	async goTo(line: number, column = 1): Promise<void> {
		await this.focusText();
		await this.#quickInput("Control+g", `:${line}:${column}`);
		await this.#row(`line ${line} at column ${column}.`).waitFor();
		await this.page.keyboard.press("Enter");
		const position = this.page.locator('[id="status.editor.selection"]');
		await position.getByText(`Ln ${line}, Col ${column}`, { exact: true }).waitFor();
	}

	/** Puts the cursor before the last of these texts, each found after the one before it in the file as saved. */
	async goToText(...landmarks: string[]): Promise<void> {
		const text = await readFile(join(this.workspace, this.#file), "utf8");
		let start = -1;
		for (const landmark of landmarks) {
			start = text.indexOf(landmark, start + 1);
			if (start < 0) throw new Error(`${this.#file} has no ${landmarks.join(" … ")}`);
		}
		const lines = text.slice(0, start).split("\n");
		await this.goTo(lines.length, widthOf(lines.at(-1) ?? "") + 1);
	}

	/** Types at the cursor, over the next `replacing` characters. */
	async type(text: string, replacing = 0): Promise<void> {
		for (let count = 0; count < replacing; count++) await this.page.keyboard.press("Shift+ArrowRight");
		await this.page.keyboard.type(text);
	}

	/** Shows the Problems view, and returns its rows, one for each problem. */
	async problems(): Promise<Locator> {
		await this.runCommand("Problems: Focus on Problems View");
		await this.page.locator(".markers-panel").waitFor();
		return this.page.locator(".markers-panel .monaco-list-row:has(.marker-message-details-container)");
	}

	squiggles(severity: "error" | "warning"): Locator {
		return this.page.locator(`.monaco-editor .squiggly-${severity}`);
	}

	/** Waits until the status bar names the file's language, such as "Spine JSON". */
	async waitForLanguage(name: string): Promise<void> {
		await this.page.locator('[id="status.editor.mode"]').getByText(name, { exact: true }).waitFor();
	}

	async setTheme(kind: keyof typeof themes): Promise<void> {
		const { name, className } = themes[kind];
		await this.runCommand("Preferences: Color Theme");
		await this.page.getByPlaceholder("Select Color Theme").fill(name);
		await this.pick(name);
		await this.page.locator(`.monaco-workbench.${className}`).waitFor();
	}

	screenshot(path?: string): Promise<Buffer> {
		return this.page.screenshot({ path });
	}

	async close(): Promise<void> {
		await this.session.close();
		await rm(this.scratch, { recursive: true, force: true });
	}

	async #quickInput(shortcut: string, text: string): Promise<void> {
		await this.page.keyboard.press(shortcut);
		await this.page.locator(".quick-input-box input").fill(text);
	}

	#row(hasText: string): Locator {
		return this.page.locator(".quick-input-list .monaco-list-row", { hasText }).first();
	}

	async #showing(file: string): Promise<void> {
		this.#file = file;
		await this.page
			.locator(`.monaco-editor[data-uri$="${encodeURI(file)}"] .view-line`)
			.first()
			.waitFor();
	}
}

function widthOf(text: string): number {
	return [...text].reduce((width, character) => width + (character === "\t" ? 4 - (width % 4) : 1), 0);
}

const themes = {
	dark: { name: "Dark Modern", className: "vs-dark" },
	light: { name: "Light Modern", className: "vs" },
	"high-contrast": { name: "Dark High Contrast", className: "hc-black" },
};
