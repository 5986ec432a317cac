import { effect } from "@preact/signals";
import { MOST_LEFT_OUT_LISTED } from "../../core/protocol/scene";
import { callHost } from "../host";
import { type LoadedRig, loadedRig } from "./loaded-rig";
import { type Notice, setNotice } from "./notices";

const PICK_ATLAS = { label: "Pick Atlas…", run: (): void => void callHost("pickAtlas", null) };

/** Says what the picture lacks: parts of the rig that were left out, and art that is missing. */
export function keepRigNotices(): void {
	effect(() => {
		const rig = loadedRig.value;
		setNotice("leftOut", rig && leftOutNotice(rig));
		setNotice("art", rig && artNotice(rig));
	});
}

function leftOutNotice({ scene: { leftOut } }: LoadedRig): Notice | null {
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

function artNotice({ art, pages }: LoadedRig): Notice | null {
	if (art.atlas === null && pages.length === 0) {
		return { severity: "info", text: "No atlas was found, so this shows wireframes and bones.", action: PICK_ATLAS };
	}
	const missing = pages.filter((page) => page.image === null);
	const [first] = missing;
	if (!first) return null;
	if (missing.length === 1) return { severity: "warning", text: first.refusal ?? "", action: PICK_ATLAS };
	return {
		severity: "warning",
		text: `Cannot show ${missing.length} images.`,
		details: missing.map(({ refusal }) => refusal ?? ""),
		action: PICK_ATLAS,
	};
}
