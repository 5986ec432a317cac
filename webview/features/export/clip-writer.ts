import type { Pixels } from "../../../core/protocol/pixels";
import type { Viewport } from "../../state/viewport";

/** One animation of an export. */
export interface Clip {
	readonly name: string;
	/** The name, fit for a file. */
	readonly stem: string;
	readonly frameCount: number;
	readonly fps: number;
	readonly loops: boolean;
	readonly transparent: boolean;
	readonly viewport: Viewport;
}

export interface ClipOutput {
	save(path: string, bytes: Uint8Array): Promise<unknown>;
	/** Aborted when the export ends, however it does. */
	readonly signal: AbortSignal;
}

/** Turns a clip's frames, which come one at a time and are its own to keep, into files. */
export type ClipWriter = (frames: AsyncIterable<Pixels>, clip: Clip, output: ClipOutput) => Promise<void>;

/** With enough digits for the files to sort in order. */
export function frameName({ stem, frameCount }: Clip, frame: number): string {
	return `${stem}_${String(frame).padStart(Math.max(3, String(frameCount - 1).length), "0")}`;
}
