import { URI } from "vscode-uri";
import type { BaselineEntry } from "../../../core/protocol/problem";
import type { BaselineFile } from "./baseline-file";
import type { FileReport } from "./file-report";

/** One thing that a run came to, as plain data, which can pass between threads. */
export type Outcome =
	| {
			readonly kind: "checked";
			/** By `keyOf`. */
			readonly file: string;
			/** An atlas has none when there is nothing to say. */
			readonly report?: FileReport;
			readonly baselined?: readonly BaselineEntry[];
	  }
	| { readonly kind: "failed"; readonly message: string }
	| { readonly kind: "binaryPassedOver" };

/** All that `check` has found so far. */
export class CheckResults {
	readonly reports: FileReport[] = [];
	/** For people. Many files may fail for one reason, such as a faulty config. */
	readonly failures = new Set<string>();
	/** How many binary skeletons were come upon, and not checked. */
	binariesPassedOver = 0;
	private readonly files = new Set<string>();

	constructor(private readonly baseline?: BaselineFile) {}

	/** Two threads may both check an atlas that their rigs share. The first outcome of a file counts. */
	add(outcome: Outcome): void {
		if (outcome.kind === "failed") this.failures.add(outcome.message);
		else if (outcome.kind === "binaryPassedOver") this.binariesPassedOver++;
		else if (!this.files.has(outcome.file)) {
			this.files.add(outcome.file);
			if (outcome.report) this.reports.push(outcome.report);
			if (outcome.baselined) this.baseline?.record(URI.parse(outcome.file), outcome.baselined);
		}
	}
}
