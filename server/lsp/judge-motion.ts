import type { RigAnalysis } from "../../core";
import type { OpenDocument } from "./open-document";
import type { Session } from "./session";

/**
 * Whether the rules of motion have enough to do that the errors should not wait for them. It goes by size and not by
 * the clock, so that one text always gets its diagnostics in the same way.
 */
export function isMotionSlow(rig: RigAnalysis): boolean {
	return rig.source.length > SMALL_RIG && rig.unjudgedLength > SHORT_ANIMATION;
}

const SMALL_RIG = 500_000;
const SHORT_ANIMATION = 100_000;

/** Runs the rules of motion in slices, between which the server answers. False when an edit or a close ended it. */
export function judgeMotion(open: OpenDocument, rig: RigAnalysis, session: Session): Promise<boolean> {
	const known = runs.get(rig);
	if (known?.version === open.version) return known.isDone;
	const run = { version: open.version, isDone: inSlices(open, rig, session) };
	runs.set(rig, run);
	return run.isDone;
}

/** The same, once typing has paused. Until then it would only hold up each keystroke's errors and its picture. */
export async function judgeMotionInPause(open: OpenDocument, rig: RigAnalysis, session: Session): Promise<boolean> {
	const { version } = open;
	await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
	return open.version === version && judgeMotion(open, rig, session);
}

const PAUSE_MS = 100;

const runs = new WeakMap<RigAnalysis, { readonly version: number; readonly isDone: Promise<boolean> }>();

async function inSlices(open: OpenDocument, rig: RigAnalysis, session: Session): Promise<boolean> {
	const { version, uri } = open;
	const steps = rig.judgeMotion();
	for (;;) {
		await session.inbox.giveWay();
		if (open.version !== version || session.document(uri) !== open) return false;
		for (const end = Date.now() + SLICE_MS; Date.now() < end; ) if (steps.next().done) return true;
	}
}

const SLICE_MS = 2;
