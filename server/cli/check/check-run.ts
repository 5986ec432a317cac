import type { URI } from "vscode-uri";
import { type AtlasUser, SourceText, type TextEncoding } from "../../../core";
import type { Problem } from "../../../core/protocol/problem";
import { nodeFileSystem } from "../../files/node-file-system";
import { keyOf } from "../../files/paths";
import { asAtlasUser } from "../../project/atlas-users";
import { checkAtlasFile } from "../../project/check-atlas-file";
import { checkRigFile } from "../../project/check-rig-file";
import { type CheckedFile, withoutProblems } from "../../project/checked-file";
import { FileCache } from "../../project/file-cache";
import { LostRigError } from "../../project/lost-rig";
import type { AtlasFile } from "../../project/read-atlas";
import { failureMessage } from "../command-error";
import { NotSkeletonError, type OpenOptions, openRig } from "../open-rig";
import { reportPath } from "../report-path";
import type { BaselineFile } from "./baseline-file";
import { type FileReport, fileReport } from "./file-report";
import type { Input } from "./find-inputs";
import type { RigPlayer } from "./play-rig";

export interface RunOptions extends OpenOptions {
	readonly fix?: boolean;
	readonly unsafeFixes?: boolean;
	readonly play?: boolean;
}

/** One run of `check`. A file that cannot be checked or fixed is noted, and does not stop the others. */
export class CheckRun {
	readonly cache = new FileCache(nodeFileSystem);
	readonly reports: FileReport[] = [];
	/** For people. Many files may fail for one reason, such as a faulty config. */
	readonly failures = new Set<string>();
	private readonly rigsSeen = new Set<string>();
	private readonly atlasesSeen = new Set<string>();
	/** The atlas of `--atlas`. It is checked last, when all the rigs that use it are known. */
	private givenAtlas: AtlasFile | undefined;
	private readonly givenAtlasUsers: AtlasUser[] = [];
	private player: RigPlayer | undefined;

	constructor(
		private readonly options: RunOptions,
		private readonly baseline?: BaselineFile,
	) {}

	async check({ path, named }: Input): Promise<void> {
		if (this.rigsSeen.has(path)) return;
		try {
			await this.checkRig(path);
			this.rigsSeen.add(path);
		} catch (error) {
			if (named || !(error instanceof NotSkeletonError)) this.fail(error);
		}
	}

	async finish(): Promise<void> {
		this.player?.end();
		if (this.givenAtlas) await this.checkAtlas(this.givenAtlas).catch((error) => this.fail(error));
	}

	fail(error: unknown): void {
		if (error instanceof LostRigError) this.reportLost(error);
		else this.failures.add(failureMessage(error));
	}

	/** The run has done its job on such a file: what it found is an error like any other. */
	private reportLost({ uri, message }: LostRigError): void {
		if (this.rigsSeen.has(uri.fsPath)) return;
		this.rigsSeen.add(uri.fsPath);
		const problem: Problem = {
			code: "syntax-error",
			severity: "error",
			message: `This file holds no JSON: ${message}.`,
			start: 0,
			end: 0,
			pointer: "",
			fixes: [],
		};
		const checked = { ...withoutProblems(new SourceText("")), problems: [problem] };
		this.reports.push(fileReport({ path: reportPath(uri), spineVersion: null, atlas: null, fixed: 0 }, checked));
	}

	private async checkRig(path: string): Promise<void> {
		if (this.options.play) this.player ??= new (await import("./play-rig")).RigPlayer();
		let rig = await openRig(path, this.options, this.cache);
		const baseline = this.baseline?.optionFor(rig.uri);
		const check = (): CheckedFile => checkRigFile(rig.document, rig, { encoding: rig.file.encoding, baseline });
		let checked = check();
		const fixed = await this.fix(rig.uri, rig.file.encoding, checked);
		if (fixed > 0) {
			rig = await openRig(path, this.options, this.cache);
			checked = check();
		}
		if (this.player) {
			await this.player.play(rig.document);
			checked = check();
		}
		this.baseline?.record(rig.uri, checked.baselined ?? []);
		const atlas = rig.art.kind === "atlas" ? rig.art : undefined;
		const spineVersion = rig.document.version;
		this.reports.push(
			fileReport({ path: rig.path, spineVersion, atlas: atlas ? reportPath(atlas.uri) : null, fixed }, checked),
		);
		if (this.options.atlas !== undefined) {
			this.givenAtlas = atlas;
			this.givenAtlasUsers.push(asAtlasUser(rig.document));
		} else if (atlas) await this.checkAtlas(atlas);
		for (const other of rig.otherAtlases) await this.checkAtlas(other);
	}

	/** An atlas is listed once however many rigs share it, and only when there is something to say. */
	private async checkAtlas({ uri, encoding }: AtlasFile): Promise<void> {
		if (this.atlasesSeen.has(keyOf(uri))) return;
		this.atlasesSeen.add(keyOf(uri));
		const check = (): Promise<CheckedFile> =>
			checkAtlasFile(uri, this.cache, this.givenAtlasUsers, this.options.engine, this.baseline?.optionFor(uri));
		let checked = await check();
		const fixed = await this.fix(uri, encoding, checked);
		if (fixed > 0) checked = await check();
		const { problems, baselined = [] } = checked;
		this.baseline?.record(uri, baselined);
		if (problems.length + baselined.length + fixed === 0) return;
		this.reports.push(fileReport({ path: reportPath(uri), spineVersion: null, atlas: null, fixed }, checked));
	}

	private async fix(uri: URI, encoding: TextEncoding, checked: CheckedFile): Promise<number> {
		const { fix, unsafeFixes = false } = this.options;
		if (!fix || !checked.problems.some(({ fixes: [first] }) => first && (first.safe || unsafeFixes))) return 0;
		try {
			const { fixFile } = await import("./fix-file");
			return await fixFile(uri, encoding, checked, unsafeFixes);
		} catch (error) {
			this.fail(error);
			return 0;
		} finally {
			this.cache.clear();
		}
	}
}
