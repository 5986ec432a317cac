import { groupBy } from "../../../core/base/group-by";
import { clamped } from "../../../core/base/numbers";
import type { TimelineRow } from "../../../core/protocol/scene";
import type { EventKey } from "../../../runtime/description";
import type { Theme } from "../../stage/theme";
import type { SoundFile } from "../../state/sound-files";
import { labelWidth, ROW_HEIGHT, type Sheet, type SheetRow, type SoundTrack, timeAt, xOf } from "./sheet";
import { type Waveform, waveformOf } from "./waveform";

/** A row for each sound that the keys of an event timeline play. Its label leads to the first of them. */
export function soundRows(
	timeline: TimelineRow,
	events: readonly EventKey[],
	files: ReadonlyMap<string, SoundFile>,
): SheetRow[] {
	const sounded = events.flatMap(({ audio, ...key }, index) => (audio ? [{ ...key, audio, index }] : []));
	return Array.from(
		groupBy(sounded, ({ audio }) => audio),
		([path, keys]): SheetRow => {
			const decoded = files.get(path)?.decoded.value;
			const lack = decoded ? decoded.failure && "cannot be played" : "not found";
			return {
				pointer: `${timeline.pointer}/${keys[0]?.index}`,
				kind: "sound",
				label: lack ? `${path} (${lack})` : path,
				keyTimes: [],
				problemKeys: [],
				broken: false,
				sound: { keys, lack, waveform: decoded?.value && waveformOf(decoded.value).value },
			};
		},
	);
}

/** The sound from each of its keys, in the row that starts at `top`. */
export function drawSound(
	context: CanvasRenderingContext2D,
	sheet: Sheet,
	theme: Theme,
	{ keys, lack, waveform }: SoundTrack,
	top: number,
): void {
	const middle = top + ROW_HEIGHT / 2;
	if (waveform) {
		context.fillStyle = theme.focus;
		for (const [x, peak] of columnsOf(sheet, keys, waveform).entries()) {
			const height = Math.max(1, peak * (ROW_HEIGHT - 2));
			if (peak >= 0) context.fillRect(x, middle - height / 2, 1, height);
		}
	} else {
		context.fillStyle = theme.text;
		context.globalAlpha = 0.7;
		context.fillText(lack ? `Sound ${lack}` : "Reading the sound…", labelWidth(sheet) + 12, middle + 1);
		context.globalAlpha = 1;
	}
}

/** The peak in each column of pixels, or -1 where nothing sounds. */
function columnsOf(sheet: Sheet, keys: SoundTrack["keys"], waveform: Waveform): Float32Array {
	const columns = new Float32Array(Math.ceil(sheet.width)).fill(-1);
	const secondsAPixel = timeAt(sheet, 1) - timeAt(sheet, 0);
	let last = Number.NaN;
	for (const { time, volume } of keys) {
		const start = Math.round(xOf(sheet, time));
		if (start === last) continue;
		last = start;
		const end = Math.min(columns.length, start + waveform.seconds / secondsAPixel);
		for (let x = Math.max(start, labelWidth(sheet)); x < end; x++) {
			const peak = waveform.peak((x - start) * secondsAPixel, (x - start + 1) * secondsAPixel);
			columns[x] = Math.max(columns[x] ?? 0, peak * clamped(volume || 0, 0, 1));
		}
	}
	return columns;
}
