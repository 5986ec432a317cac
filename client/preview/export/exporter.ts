import { type Uri, window } from "vscode";
import type { CallHandlers } from "../../../core/protocol/panel-messages";
import type { ExportCalls } from "../../../core/protocol/review-calls";
import { plainText } from "../../plain-text";
import { fileName } from "../file-name";
import { fileStems } from "../safe-path";
import { ExportTarget } from "./export-target";
import type { UnfinishedExports } from "./unfinished-exports";

/** Saves what one panel exports. */
export class Exporter {
	private target: ExportTarget | undefined;

	constructor(
		private readonly rig: () => Uri,
		private readonly unfinished: () => UnfinishedExports,
	) {}

	readonly handlers: CallHandlers<ExportCalls> = {
		beginExport: async (request) => {
			await this.discard();
			this.target = await ExportTarget.choose(this.rig(), request, this.unfinished());
			return this.target ? fileStems(request.names) : null;
		},
		writeExport: ({ path, bytes }) => this.running().write(path, bytes),
		finishExport: async () => {
			const target = this.running();
			await target.finish();
			this.target = undefined;
			void window.showInformationMessage(plainText(`Exported ${fileName(target.uri)}.`));
		},
		discardExport: () => this.discard(),
	};

	/** The page that was drawing the export is gone. */
	abandon(): void {
		if (this.target)
			void window.showWarningMessage("The export was cancelled, since its preview was hidden or closed.");
		void this.discard();
	}

	private running(): ExportTarget {
		if (!this.target) throw new Error("The export was cancelled.");
		return this.target;
	}

	private async discard(): Promise<void> {
		const { target } = this;
		this.target = undefined;
		await target?.discard();
	}
}
