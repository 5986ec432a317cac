import { type URI, Utils } from "vscode-uri";
import { RigAnalysis, sniff } from "../../core";
import { BINARY_SCHEME, fileBehind, isBinaryName, textUriOf } from "../../core/protocol/binary-uri";
import { isBinaryRig, type UnreadableBinary } from "../files/decode-rig";
import { FileError } from "../files/file-system";
import { refuseTooLarge } from "../files/memory-limit";
import { foldersUpFrom, keyOf, pathWithin } from "../files/paths";
import type { TextFile } from "../files/text-file";
import { type CheckedFile, unreadableBinary } from "../project/checked-file";
import { ConfigFile, SETTINGS_FILES } from "../project/config-file";
import { findSurroundings } from "../project/find-surroundings";
import { isSearched, walkFolder } from "../project/walk-folder";
import { type CheckedDocument, checkCompanion, checkRigAt, notChecked } from "./check-document";
import type { Session } from "./session";
import { toDiagnostics } from "./to-diagnostics";

/**
 * Shows problems in files that are not open: the atlases and configs that rigs use, the rigs of background tabs, and
 * those that a check of the workspace found. They are always pushed, since a client only pulls for what it has open.
 */
export class ClosedFiles {
	/** Each of these is by `keyOf` a URI. */
	private readonly companionsByRig = new Map<string, readonly URI[]>();
	private readonly workspaceRigs = new Map<string, URI>();
	private tabRigs = new Map<string, URI>();
	private readonly shownCompanions = new Map<string, CheckedFile>();
	private readonly withProblems = new Set<string>();
	private readonly stale = new Set<string>();
	private followsWorkspace = false;
	private lastUpdate: Promise<unknown> = Promise.resolve();

	constructor(private readonly session: Session) {}

	/** Notes which atlas and config a rig now uses, and brings their problems up to date. */
	setCompanions(rig: URI, companions: readonly URI[]): void {
		if (companions.length > 0) this.companionsByRig.set(keyOf(rig), companions);
		else this.companionsByRig.delete(keyOf(rig));
		this.enqueue(() => this.showCompanions());
	}

	/** Checks a file of the workspace, and keeps its problems up to date from now on. Undefined when it is no skeleton. */
	async addRig(file: URI): Promise<CheckedDocument | undefined> {
		const uri = await this.placeOfProblems(file);
		const checked = await this.check(uri);
		if (checked) this.workspaceRigs.set(keyOf(uri), uri);
		else this.workspaceRigs.delete(keyOf(uri));
		return checked;
	}

	/** From now on, a rig that appears in the workspace is checked too. That is how a renamed one stays in view. */
	followWorkspace(): void {
		this.followsWorkspace = true;
		this.session.watches.addWorkspace();
	}

	setBackgroundTabs(uris: readonly URI[]): void {
		const before = this.tabRigs;
		this.tabRigs = new Map(uris.map((uri) => [keyOf(uri), uri]));
		for (const [key, uri] of [...before, ...this.tabRigs]) {
			if (before.has(key) !== this.tabRigs.has(key)) this.recheckSoon(uri);
		}
	}

	/** An open file has diagnostics of its own. */
	onOpen(uri: URI): void {
		this.shownCompanions.delete(keyOf(uri));
		if (this.withProblems.delete(keyOf(uri))) this.push(keyOf(uri), undefined);
	}

	onClose(uri: URI): void {
		if (this.workspaceRigs.has(keyOf(uri)) || this.tabRigs.has(keyOf(uri))) this.recheckSoon(uri);
		else this.setCompanions(uri, []);
	}

	onFilesChanged(changed: readonly URI[]): void {
		for (const [key, rig] of [...this.workspaceRigs, ...this.tabRigs]) {
			const used = [fileBehind(rig), ...(this.companionsByRig.get(key) ?? [])];
			if (changed.some((uri) => used.some((file) => mayAffect(uri, file)))) this.recheckSoon(rig);
		}
		this.enqueue(() => this.showCompanions());
	}

	onPathsChanged(paths: readonly URI[]): void {
		const changed = new Set(paths.map((path) => keyOf(path)));
		for (const rig of changed.size > 0 ? this.workspaceRigs.values() : []) {
			if ([...foldersUpFrom(fileBehind(rig))].some((path) => changed.has(keyOf(path)))) this.recheckSoon(rig);
		}
		if (!this.followsWorkspace) return;
		for (const path of paths.filter((path) => this.isInWorkspace(path))) this.enqueue(() => this.addRigsAt(path));
	}

	/** A binary skeleton is checked when its config says so, and when the editor can show its JSON. */
	private async placeOfProblems(file: URI): Promise<URI> {
		const { files, options } = this.session;
		if (!options.opensBinaries || !isBinaryName(file.path)) return file;
		const configFile = await ConfigFile.find(Utils.dirname(file), files).catch(() => undefined);
		const bytes = configFile?.config.binaries && (await files.disk.read(file));
		return bytes && isBinaryRig(bytes, file.path) ? textUriOf(file) : file;
	}

	private isInWorkspace(path: URI): boolean {
		return this.session.workspaceFolders.some((folder) => pathWithin(folder, path)?.split("/").every(isSearched));
	}

	private async addRigsAt(path: URI): Promise<void> {
		const { files } = this.session;
		const kind = (await files.disk.stat(path))?.kind;
		const isCandidate = kind === "file" && sniff.mayBeSkeletonName(path.path);
		for await (const found of kind === "folder" ? walkFolder(path, files) : isCandidate ? [path] : []) {
			if (!(found instanceof FileError) && !this.workspaceRigs.has(keyOf(found))) await this.addRig(found);
		}
	}

	/** Brings a closed rig's problems up to date, or takes them away when nothing asks for them any more. */
	private recheckSoon(rig: URI): void {
		const key = keyOf(rig);
		if (this.stale.has(key)) return;
		this.stale.add(key);
		this.enqueue(async () => {
			this.stale.delete(key);
			if (this.session.document(rig)) return;
			if (this.workspaceRigs.has(key)) await this.addRig(rig);
			else if (this.tabRigs.has(key)) await this.check(rig);
			else this.showRig(rig, undefined);
		});
	}

	private async check(uri: URI): Promise<CheckedDocument | undefined> {
		const { files } = this.session;
		const file = await (uri.scheme === BINARY_SCHEME ? files.readRig(uri) : files.readText(uri));
		const isRig = file && ("refusal" in file || sniff.isSkeleton(file.text));
		// Before the art is read, so that a save in the meantime is not missed.
		if (isRig) files.dependOn(fileBehind(uri));
		const checked = isRig ? await this.checkRig(uri, file) : undefined;
		this.showRig(uri, checked);
		return checked;
	}

	private async checkRig(uri: URI, file: TextFile | UnreadableBinary): Promise<CheckedDocument> {
		if ("refusal" in file) return { ...unreadableBinary(file), companions: [] };
		const tooLarge = refuseTooLarge("check", file.text.length);
		if (tooLarge) return notChecked(tooLarge);
		const rig = new RigAnalysis(file.text);
		return checkRigAt(uri, rig, await findSurroundings(uri, rig, this.session.files), { encoding: file.encoding });
	}

	private showRig(uri: URI, checked: CheckedDocument | undefined): void {
		this.show(keyOf(uri), checked);
		this.setCompanions(uri, checked?.companions ?? []);
	}

	private async showCompanions(): Promise<void> {
		const wanted = new Map([...this.companionsByRig.values()].flat().map((uri) => [keyOf(uri), uri]));
		for (const key of this.shownCompanions.keys()) {
			if (wanted.has(key)) continue;
			this.shownCompanions.delete(key);
			this.show(key, undefined);
		}
		for (const [key, uri] of wanted) {
			// One that has gone is dropped as soon as its rig has been checked again.
			const checked = await this.session.files.get(uri, checkCompanion).catch(() => undefined);
			if (!checked || this.session.document(uri) || checked === this.shownCompanions.get(key)) continue;
			this.shownCompanions.set(key, checked);
			this.show(key, checked);
		}
	}

	private show(key: string, checked: CheckedFile | undefined): void {
		if (this.session.documents.has(key)) return;
		const hadProblems = this.withProblems.delete(key);
		if (checked?.problems.length) this.withProblems.add(key);
		if (hadProblems || this.withProblems.has(key)) this.push(key, checked);
	}

	private push(uri: string, checked: CheckedFile | undefined): void {
		const diagnostics = checked ? toDiagnostics(checked, uri, this.session) : [];
		this.session.inBackground("Publishing", () => this.session.connection.sendDiagnostics({ uri, diagnostics }));
	}

	/** Updates run one at a time, so that an older result never replaces a newer one. */
	private enqueue(update: () => Promise<unknown>): void {
		const result = this.lastUpdate.then(update);
		this.lastUpdate = result.catch(() => undefined);
		this.session.inBackground("Checking closed files", () => result);
	}
}

/** A rig matters only to itself, a config to all below it, and art to its own folder and those above. */
function mayAffect(changed: URI, file: URI): boolean {
	if (SETTINGS_FILES.includes(Utils.basename(changed))) {
		return pathWithin(Utils.dirname(changed), file) !== undefined;
	}
	if (/\.json$/i.test(changed.path)) return keyOf(changed) === keyOf(file);
	return pathWithin(Utils.dirname(file), changed) !== undefined || pathWithin(changed, file) !== undefined;
}
