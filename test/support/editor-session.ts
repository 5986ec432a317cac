import { randomUUID } from "node:crypto";
import type { Page } from "playwright-core";
import { type CodeServer, type CodeServerOptions, startCodeServer } from "../../scripts/tools/start-code-server";
import { launchBrowser } from "./browser";

/** The workbench can take 20 seconds to appear on a busy machine. */
const editorTimeout = 60_000;

/** Those that meet a rig or Rigscope. The ninety others would only slow each window's start. */
const builtIns = [
	"git",
	"git-base",
	"json",
	"json-language-features",
	"markdown-basics",
	"markdown-language-features",
	"media-preview",
	"merge-conflict",
	"theme-defaults",
];

export interface EditorSession {
	readonly server: CodeServer;
	/** Signed in, and still blank. */
	readonly page: Page;
	close(): Promise<void>;
}

/** A code-server and a browser page for it. */
export async function startEditorSession(options: Omit<CodeServerOptions, "password">): Promise<EditorSession> {
	const password = randomUUID();
	// No window lives long enough to repay the optimising compilers for their work on VS Code.
	const browser = await launchBrowser(["--js-flags=--no-maglev --no-turbofan"]);
	let server: CodeServer | undefined;
	const close = async () => {
		await browser.close();
		await server?.stop();
	};
	try {
		server = await startCodeServer({ ...options, password, builtIns });
		const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
		page.setDefaultTimeout(editorTimeout);
		await page.request.post(`${server.origin}/login`, { form: { password }, maxRedirects: 0 });
		return { server, page, close };
	} catch (error) {
		await close();
		throw error;
	}
}
