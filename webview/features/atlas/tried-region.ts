import { batch, computed, signal } from "@preact/signals";
import { crc32 } from "../../../core/base/crc32";
import { errorMessage } from "../../../core/base/error-message";
import type { RegionTrial } from "../../../core/protocol/panel-messages";
import type { RigSession } from "../../state/rig-session";
import type { Answer } from "../../state/session-scope";
import { fetchScript, JOB_PATIENCE, RemoteWorker } from "../../worker/remote-worker";
import { type PaintedPage, paintRegion } from "./paint-region";
import type { patchPng } from "./patch-png";

/** Shows the trial that the extension keeps for this rig, and writes it back. */
export class TriedRegion {
	readonly trial = signal<RegionTrial | null>(null);
	readonly painted = signal<Answer<PaintedPage>>({});
	private readonly isPainting = signal(false);
	readonly isWriting = signal(false);
	/** Only what is on the stage is ever written. */
	readonly canWrite = computed(() => !!this.painted.value.value && !this.isPainting.value && !this.isWriting.value);

	constructor(readonly session: RigSession) {
		const atlasText = computed(() => session.rig.value?.atlas?.text);
		const retries = signal(0);
		session.on("trial", ({ trial }) => {
			this.trial.value = trial;
		});
		session.on("changed", () => {
			const { value, failure } = this.painted.value;
			if (failure || value?.followsMeshes) retries.value++;
		});
		session.keepUpWith([this.trial, session.savedPages, atlasText, retries], () => this.paint());
		session.ended.addEventListener("abort", () => this.show({}));
	}

	async writeBack(): Promise<void> {
		const { session } = this;
		const [trial, page] = [this.trial.value, this.painted.value.value];
		if (!trial || !page) return;
		session.setNotice("trial", null);
		this.isWriting.value = true;
		const job = new AbortController();
		try {
			const script = await fetchScript("page-worker.js", "The PNG encoder");
			const worker = new RemoteWorker<{ patchPng: typeof patchPng }>(script, JOB_PATIENCE);
			worker.endWith(AbortSignal.any([job.signal, session.ended]));
			const old = await session.call("readArt", { uri: page.uri });
			const bytes = await worker.call("patchPng", old, page.size, page.patch);
			await session.call("writePage", { trial, uri: page.uri, oldChecksum: crc32(old), bytes, notes: page.notes });
		} catch (error) {
			session.reportFailure("trial", `Nothing was written. ${errorMessage(error)}`);
		} finally {
			job.abort();
			this.isWriting.value = false;
		}
	}

	private async paint(): Promise<void> {
		const [trial, rig] = [this.trial.value, this.session.rig.value];
		if (!trial || !rig) return this.show({});
		this.isPainting.value = true;
		const painted = await paintRegion(this.session, rig, trial).then(
			(value) => ({ value }),
			(error) => ({ failure: errorMessage(error) }),
		);
		this.show(painted);
		if (this.session.ended.aborted) this.show({});
	}

	private show(painted: Answer<PaintedPage>): void {
		const before = this.painted.peek().value;
		batch(() => {
			this.painted.value = painted;
			this.session.triedPage.value = painted.value;
			this.isPainting.value = false;
		});
		before?.image.close();
	}
}
