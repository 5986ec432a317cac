import { memoised } from "../base/memoised";
import { isWithin } from "../json/edited-text";
import type { JsonDocument } from "../json/json-document";
import { JsonNode } from "../json/json-node";
import type { Ignore } from "../protocol/config";
import type { Finding } from "./finding";
import { pointerAt } from "./problem-of";

/** The config's `ignore`, held against one text. */
export class Ignores {
	private readonly valueAt = memoised(({ pointer = "" }: Ignore) => this.json?.resolve(pointer));

	constructor(
		private readonly items: readonly Ignore[],
		private readonly json: JsonDocument | undefined,
	) {}

	cover(finding: Finding): boolean {
		const { at } = finding.verdict;
		return this.items.some((item) => {
			if (item.rule !== finding.rule.code) return false;
			if (!item.pointer) return true;
			// A stretch of text may lie in a member that a later one hides, which has the same pointer.
			if (!(at instanceof JsonNode)) return `${pointerAt(at, this.json)}/`.startsWith(`${item.pointer}/`);
			const value = this.valueAt(item);
			return value !== undefined && isWithin(finding, value);
		});
	}

	/** Whether one of them covers some of a folded finding's keys, but not all. */
	cut(finding: Finding): boolean {
		return this.items.some((item) => {
			const value = item.rule === finding.rule.code ? this.valueAt(item) : undefined;
			return value !== undefined && finding.startsIn(value) && !isWithin(finding, value);
		});
	}
}
