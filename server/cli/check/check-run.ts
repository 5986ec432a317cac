import { type URI, Utils } from "vscode-uri";
import type { AtlasUser } from "../../../core";
import { isBinaryRig } from "../../files/decode-rig";
import { blockingFileSystem } from "../../files/node-file-system";
import { keyOf } from "../../files/paths";
import { asAtlasUser } from "../../project/atlas-users";
import { checkAtlasFile } from "../../project/check-atlas-file";
import { checkRigFile } from "../../project/check-rig-file";
import { type CheckedFile, unreadableBinary, withOneProblem } from "../../project/checked-file";
import { ConfigFile } from "../../project/config-file";
import { FileCache } from "../../project/file-cache";
import { LostRigError } from "../../project/lost-rig";
import type { AtlasFile } from "../../project/read-atlas";
import { failureMessage } from "../command-error";
import { NotSkeletonError, type OpenOptions, openRig, UnreadableBinaryError } from "../open-rig";
import { readInput } from "../read-input";
import { reportPath, uriOfPath } from "../report-path";
import type { BaselineFile } from "./baseline-file";
import type { Outcome } from "./check-results";
import { fileReport } from "./file-report";
import type { Input } from "./find-inputs";
import type { FixableFile } from "./fix-file";
import type { RigPlayer } from "./play-rig";

export interface RunOptions extends OpenOptions {
	readonly unsafeFixes?: boolean;
	readonly play?: boolean;
	readonly binaries?: boolean;
	readonly baseline?: string;
	readonly updateBaseline?: boolean;
}

/** One run of `check`. A file that cannot be checked or fixed is noted, and does not stop the others. */
export class CheckRun {
	readonly cache = new FileCache(blockingFileSystem);
	private readonly rigsSeen = new Set<string>();
	private readonly atlasesSeen = new Set<string>();
	/** The atlas of `--atlas`. It is checked last, when all the rigs that use it are known. */
	private givenAtlas: AtlasFile | undefined;
	private readonly givenAtlasUsers: AtlasUser[] = [];
	private lastAtlas: URI | undefined;
	private player: RigPlayer | undefined;

	constructor(
		private readonly options: RunOptions,
		private readonly baseline: BaselineFile | undefined,
		private readonly tell: (outcome: Outcome) => void,
	) {}

	hasSeen({ path }: Input): boolean {
		return this.rigsSeen.has(path);
	}

	async check({ path, named }: Input): Promise<void> {
		if (this.rigsSeen.has(path)) return;
		// Reading blocks, so nothing else would let in a Ctrl+C or another thread's message.
		await new Promise(setImmediate);
		try {
			const bytes = await readInput(path);
			if (!named && isBinaryRig(bytes, path) && !(await this.takesBinaryAt(path))) {
				this.tell({ kind: "binaryPassedOver" });
				return;
			}
			await this.checkRig(path, bytes);
			this.rigsSeen.add(path);
		} catch (error) {
			if (named || !(error instanceof NotSkeletonError)) this.fail(error);
		}
	}

	async finish(): Promise<void> {
		this.player?.end();
		if (this.givenAtlas)
			await this.checkAtlas(this.givenAtlas, this.givenAtlasUsers).catch((error) => this.fail(error));
	}

	fail(error: unknown): void {
		if (error instanceof LostRigError) {
			this.reportWhole(
				error.uri,
				withOneProblem("syntax-error", "error", `This file holds no JSON: ${error.message}.`),
			);
		} else if (error instanceof UnreadableBinaryError) {
			this.reportWhole(uriOfPath(error.path), unreadableBinary(error.reason));
		} else this.tell({ kind: "failed", message: failureMessage(error) });
	}

	/** The run has done its job on such a file: what it found is an error like any other. */
	private reportWhole(uri: URI, checked: CheckedFile): void {
		if (this.rigsSeen.has(uri.fsPath)) return;
		this.rigsSeen.add(uri.fsPath);
		const report = fileReport({ path: reportPath(uri), spineVersion: null, atlas: null, fixed: 0 }, checked);
		this.tell({ kind: "checked", file: keyOf(uri), report });
	}

	private async takesBinaryAt(path: string): Promise<boolean> {
		if (this.options.binaries) return true;
		return (await ConfigFile.find(Utils.dirname(uriOfPath(path)), this.cache))?.config.binaries ?? false;
	}

	private async checkRig(path: string, bytes: Uint8Array): Promise<void> {
		if (this.options.play) this.player ??= new (await import("./play-rig")).RigPlayer();
		let rig = await openRig(path, bytes, this.options, this.cache);
		const baseline = this.baseline?.optionFor(rig.uri);
		const check = (): CheckedFile => checkRigFile(rig.document, rig, { encoding: rig.file.encoding, baseline });
		const fixed = this.options.fix ? await this.fix(rig.uri, rig.file, check()) : 0;
		if (fixed > 0) rig = await openRig(path, await readInput(path), this.options, this.cache);
		await this.player?.play(rig.document);
		const checked = check();
		const atlas = rig.art.kind === "atlas" ? rig.art : undefined;
		const facts = { path: rig.path, spineVersion: rig.document.version, atlas: atlas ? reportPath(atlas.uri) : null };
		const report = fileReport({ ...facts, fixed }, checked);
		this.tell({ kind: "checked", file: keyOf(rig.uri), report, baselined: checked.baselined ?? [] });
		// The search for an atlas's users reads only JSON.
		const users = rig.file.isBinary ? [asAtlasUser(rig.document)] : [];
		if (this.options.atlas !== undefined) {
			this.givenAtlas = atlas;
			this.givenAtlasUsers.push(asAtlasUser(rig.document));
		} else if (atlas) await this.checkAtlas(atlas, users);
		for (const other of rig.otherAtlases) await this.checkAtlas(other, users);
		this.keepOnly(atlas?.uri);
	}

	/** The rigs of an atlas mostly follow each other, and a thousand atlases would fill hundreds of megabytes. */
	private keepOnly(atlas: URI | undefined): void {
		if (this.lastAtlas && (!atlas || keyOf(atlas) !== keyOf(this.lastAtlas))) this.cache.forget(this.lastAtlas);
		this.lastAtlas = atlas;
	}

	/** An atlas is listed once however many rigs share it, and only when there is something to say. */
	private async checkAtlas({ uri, encoding }: AtlasFile, users: readonly AtlasUser[]): Promise<void> {
		if (this.atlasesSeen.has(keyOf(uri))) return;
		this.atlasesSeen.add(keyOf(uri));
		const check = (): Promise<CheckedFile> =>
			checkAtlasFile(uri, this.cache, users, this.options.engine, this.baseline?.optionFor(uri));
		let checked = await check();
		const fixed = await this.fix(uri, { encoding }, checked);
		if (fixed > 0) checked = await check();
		const { problems, baselined = [] } = checked;
		const isListed = problems.length + baselined.length + fixed > 0;
		const facts = { path: reportPath(uri), spineVersion: null, atlas: null, fixed };
		this.tell({
			kind: "checked",
			file: keyOf(uri),
			report: isListed ? fileReport(facts, checked) : undefined,
			baselined,
		});
	}

	private async fix(uri: URI, file: FixableFile, checked: CheckedFile): Promise<number> {
		const { fix, unsafeFixes = false } = this.options;
		if (!fix || !checked.problems.some(({ fixes: [first] }) => first && (first.safe || unsafeFixes))) return 0;
		try {
			const { fixFile } = await import("./fix-file");
			return await fixFile(uri, file, checked, unsafeFixes);
		} catch (error) {
			this.fail(error);
			return 0;
		} finally {
			this.cache.clear();
		}
	}
}
