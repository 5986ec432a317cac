import { perRig } from "./remembered";

export interface Notice {
	readonly severity: "error" | "warning" | "info";
	readonly text: string;
	/** Lines that unfold under the text. */
	readonly details?: readonly string[];
	readonly action?: { readonly label: string; readonly run: () => void };
}

/** What the panel has to say about the picture, by the part of the panel that says it. */
export const notices = perRig<ReadonlyMap<string, Notice>>(new Map());

/** Replaces what `source` said before. Null takes it back. */
export function setNotice(source: string, notice: Notice | null): void {
	if (notice === null && !notices.peek().has(source)) return;
	const next = new Map(notices.peek());
	if (notice === null) next.delete(source);
	else next.set(source, notice);
	notices.value = next;
}

/** For something that failed and is over, so that nothing but the user, or another try, takes the notice back. */
export function reportFailure(source: string, text: string): void {
	setNotice(source, { severity: "warning", text, action: { label: "Dismiss", run: () => setNotice(source, null) } });
}
