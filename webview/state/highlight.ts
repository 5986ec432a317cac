import { effect } from "@preact/signals";
import type { Subject } from "../../core/protocol/subject";
import { onHostMessage } from "../host";
import { perRig } from "./remembered";
import { subject } from "./subject";

/** VS Code says when a hover begins, but not when it ends. */
const HOVER_MS = 4000;

/** The bone that was last clicked or under the cursor. */
export const selectedBone = perRig<string | null>(null);

/** What the mouse rests on in the text. */
export const hoveredSubject = perRig<Subject | null>(null);

export function followHighlights(): void {
	let timer: number | undefined;
	const endHover = (): void => {
		hoveredSubject.value = null;
	};
	onHostMessage("subject", endHover);
	onHostMessage("hover", (message) => {
		hoveredSubject.value = message.subject;
		window.clearTimeout(timer);
		timer = window.setTimeout(endHover, HOVER_MS);
	});
	effect(() => {
		const bone = subject.value?.bone;
		if (bone !== undefined) selectedBone.value = bone;
	});
}
