import { DidChangeConfigurationNotification, Emitter } from "vscode-languageserver";
import { editor } from "../../../../core";
import { memoised } from "../../../../core/base/memoised";
import type { Session } from "../../session";

/** The editor's `rigscope` settings, as it sends them. */
interface Section {
	readonly inlayHints?: Partial<editor.HintKinds>;
	readonly codeLens?: { readonly animations?: boolean };
}

/** The settings of one session. They are pulled from an editor that allows it, and otherwise pushed by it. */
export class Settings {
	static readonly of = memoised((session: Session) => new Settings(session));
	readonly changed = new Emitter<void>();
	private pushed: Section | undefined;
	private pulled: Promise<Section | undefined> | undefined;

	private constructor(private readonly session: Session) {
		const { connection, client } = session;
		connection.onDidChangeConfiguration((params) => {
			this.pushed = params?.settings?.[SECTION];
			this.pulled = undefined;
			this.changed.fire();
		});
		if (!client.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) return;
		session.initialized.event(() =>
			session.inBackground("Following the settings", () =>
				connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }),
			),
		);
	}

	async hintKinds(): Promise<editor.HintKinds> {
		return { ...editor.DEFAULT_HINTS, ...(await this.section())?.inlayHints };
	}

	async showsLenses(): Promise<boolean> {
		return (await this.section())?.codeLens?.animations !== false;
	}

	private async section(): Promise<Section | undefined> {
		const { connection, client } = this.session;
		if (!client.capabilities.workspace?.configuration) return this.pushed;
		this.pulled ??= connection.workspace.getConfiguration(SECTION).catch(() => undefined);
		return (await this.pulled) ?? this.pushed;
	}
}

const SECTION = "rigscope";
