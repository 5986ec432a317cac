import { MOST_LEFT_OUT_LISTED } from "../../core/protocol/scene";
import type { LoadedRig } from "./loaded-rig";
import type { Notice } from "./session-scope";

export function versionNotice({ scene }: LoadedRig): Notice | null {
	return scene.versionNotice ? { severity: "warning", text: scene.versionNotice } : null;
}

export function leftOutNotice({ scene: { leftOut } }: LoadedRig): Notice | null {
	const [first] = leftOut;
	if (!first) return null;
	const about = leftOut.length >= MOST_LEFT_OUT_LISTED ? "at least " : "";
	const others = leftOut.length > 1 ? ` and ${about}${leftOut.length - 1} more` : "";
	return {
		severity: "warning",
		text: `Left out ${first.what}${others}.`,
		details: leftOut.map(({ what, why }) => (others ? `${what}: ${why}` : why)),
	};
}

export function artNotice({ art, pages }: LoadedRig, pickAtlas: () => void): Notice | null {
	const action = { label: "Pick Atlas…", run: pickAtlas };
	if (art.atlas === null && pages.length === 0) {
		return { severity: "info", text: "No atlas was found, so this shows wireframes and bones.", action };
	}
	const missing = pages.filter((page) => page.image === null);
	const [first] = missing;
	if (!first) return null;
	if (missing.length === 1) return { severity: "warning", text: first.refusal ?? "", action };
	return {
		severity: "warning",
		text: `Cannot show ${missing.length} images.`,
		details: missing.map(({ refusal }) => refusal ?? ""),
		action,
	};
}
