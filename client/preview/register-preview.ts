import {
	commands,
	type ExtensionContext,
	TabInputText,
	type TextDocument,
	Uri,
	ViewColumn,
	type WebviewPanel,
	window,
	workspace,
} from "vscode";
import { textUriOf } from "../../core/protocol/binary-uri";
import type { PanelState } from "../../core/protocol/panel-messages";
import { isZipName } from "../../core/sniff/is-zip";
import { registerBinaries } from "../binary/register-binaries";
import { BundleFiles } from "../bundle/bundle-files";
import { BUNDLE_SCHEME } from "../bundle/bundle-uri";
import { registerMerge } from "../merge/register-merge";
import type { RigServer } from "../rig-server";
import { isRigDocument } from "../skeleton-detector";
import { UnfinishedExports } from "./export/unfinished-exports";
import { type PanelServices, PreviewPanel } from "./preview-panel";
import { RigMemory } from "./rig-memory";

const VIEW_TYPE = "rigscope.preview";

export function registerPreview(context: ExtensionContext, server: RigServer): void {
	const memory = new RigMemory(context.workspaceState);
	const unfinishedExports = new UnfinishedExports(Uri.joinPath(context.globalStorageUri, "unfinished-exports"));
	void unfinishedExports.deleteLeftovers();
	const previews = new Previews({ extensionUri: context.extensionUri, server, memory, unfinishedExports });
	const bundles = new BundleFiles();
	context.subscriptions.push(
		bundles,
		workspace.registerFileSystemProvider(BUNDLE_SCHEME, bundles, { isCaseSensitive: true, isReadonly: true }),
		commands.registerCommand("rigscope.openPreview", (uri?: unknown) => {
			const rig = uri instanceof Uri ? uri : activeRig();
			if (rig && isZipName(rig.path)) return previewZip(rig, bundles);
			if (rig) previews.open(rig).goToCursor();
			else if (!previews.active) void window.showInformationMessage("Open a Spine skeleton to preview it.");
			return undefined;
		}),
		commands.registerCommand("rigscope.playAnimation", (uri: string, animation: string) =>
			previews.open(Uri.parse(uri)).play(animation),
		),
		commands.registerCommand("rigscope.pickAtlas", () => previews.withCurrent((panel) => panel.pickAtlas())),
		commands.registerCommand("rigscope.togglePreviewLock", () => previews.withCurrent((panel) => panel.toggleLock())),
		commands.registerCommand("rigscope.compareWithHead", (uri) => previews.forRig(uri)?.compareWith("head")),
		commands.registerCommand("rigscope.compareWithFile", (uri) => previews.forRig(uri)?.compareWith("file")),
		registerMerge(context, server, (merge) => previews.open(merge.document.uri).showMerge(merge)),
		commands.registerCommand("rigscope.export", (uri) => previews.forRig(uri)?.showSection("export")),
		commands.registerCommand("rigscope.preview.save", () => previews.withCurrent((panel) => panel.save())),
		commands.registerCommand("rigscope.preview.undo", () => previews.withCurrent((panel) => panel.stepHistory("undo"))),
		commands.registerCommand("rigscope.preview.redo", () => previews.withCurrent((panel) => panel.stepHistory("redo"))),
		window.onDidChangeActiveTextEditor(() => previews.followActiveRig()),
		// A document that turns out to be a skeleton is opened anew in our language.
		workspace.onDidOpenTextDocument(() => previews.followActiveRig()),
		registerBinaries(server, (view, rig) => previews.adopt(view, rig, null)),
		window.registerWebviewPanelSerializer(VIEW_TYPE, {
			async deserializeWebviewPanel(view: WebviewPanel, state: PanelState | undefined): Promise<void> {
				if (state?.version === 1) previews.adopt(view, Uri.parse(state.uri), state.locked);
				else view.dispose();
				previews.followActiveRig();
			},
		}),
	);
}

async function previewZip(zip: Uri, bundles: BundleFiles): Promise<void> {
	const skeleton = await bundles.chooseSkeleton(zip);
	if (skeleton) await commands.executeCommand("rigscope.openPreview", skeleton);
}

/** The open previews. */
class Previews {
	private panels: readonly PreviewPanel[] = [];
	/** No text is active while a panel has the focus, as when its lock is clicked. */
	private lastActiveRig: TextDocument | undefined;

	constructor(private readonly services: PanelServices) {}

	get active(): PreviewPanel | undefined {
		return this.panels.find((panel) => panel.view.active);
	}

	/** Reuses a panel where it can, and leaves the focus in the text. */
	open(uri: Uri): PreviewPanel {
		// A file with a binary's name is open as text only when it holds JSON.
		const isOpen = workspace.textDocuments.some(
			(document) => `${document.uri}` === `${uri}` && isRigDocument(document),
		);
		const rig = isOpen ? uri : textUriOf(uri);
		const panel = this.panelOf(rig) ?? this.panels.find(({ locked }) => !locked) ?? this.create(rig);
		panel.show(rig);
		if (!panel.view.visible) {
			const coversText = panel.view.viewColumn === window.activeTextEditor?.viewColumn;
			panel.view.reveal(coversText ? ViewColumn.Beside : undefined, true);
		}
		return panel;
	}

	/** The panel of a rig that a menu named, or else the focused panel, or the active rig's. It is opened if need be. */
	forRig(uri: unknown): PreviewPanel | undefined {
		const rig = uri instanceof Uri && uri.scheme !== "webview-panel" ? uri : activeRig();
		const panel = rig ? this.open(rig) : this.active;
		if (!panel) void window.showInformationMessage("Open a Spine skeleton first.");
		return panel;
	}

	followActiveRig(): void {
		const document = window.activeTextEditor?.document;
		if (!document || !isRigDocument(document)) return;
		this.lastActiveRig = document;
		this.follow(this.panels.find(({ locked }) => !locked));
	}

	adopt(view: WebviewPanel, rig: Uri, locked: boolean | null): PreviewPanel {
		const panel = new PreviewPanel(view, rig, this.services, locked);
		panel.onUnlock = () => this.follow(panel);
		this.panels = [...this.panels, panel];
		view.onDidDispose(() => {
			this.panels = this.panels.filter((other) => other !== panel);
		});
		return panel;
	}

	/** Acts on the panel that has the focus or else that of the active rig, and says so when there is none. */
	async withCurrent(act: (panel: PreviewPanel) => Promise<void> | void): Promise<void> {
		const rig = activeRig();
		const panel = this.active ?? (rig && this.panelOf(rig)) ?? this.panels.find(({ view }) => view.visible);
		if (panel) await act(panel);
		else void window.showInformationMessage("Open a preview first, with Rigscope: Open Preview.");
	}

	private follow(panel: PreviewPanel | undefined): void {
		const rig = this.lastActiveRig;
		if (rig && !rig.isClosed && !this.panelOf(rig.uri)?.view.visible) panel?.show(rig.uri);
	}

	private panelOf(rig: Uri): PreviewPanel | undefined {
		return this.panels.find((panel) => panel.shows(rig));
	}

	private create(rig: Uri): PreviewPanel {
		const view = window.createWebviewPanel(VIEW_TYPE, "", { viewColumn: ViewColumn.Beside, preserveFocus: true });
		return this.adopt(view, rig, false);
	}
}

function activeRig(): Uri | undefined {
	const document = window.activeTextEditor?.document;
	if (document) return isRigDocument(document) ? document.uri : undefined;
	// VS Code keeps a file of over 50 MiB from extensions, but its tab still names it.
	const input = window.tabGroups.activeTabGroup.activeTab?.input;
	return input instanceof TabInputText ? input.uri : undefined;
}
