import { float, putText, reference, signed, text } from "../members";
import type { Transcoder } from "../transcoder";
import type { KeyLayout } from "./keys";

/** What the keys of each event default to. */
export type EventValues = ReadonlyMap<string, Values>;

interface Values {
	readonly int: number;
	readonly float: number;
	readonly sound: Sound | undefined;
}

interface Sound {
	readonly volume: number;
	readonly balance: number;
}

const PLAIN: Sound = { volume: 1, balance: 0 };

export function events(io: Transcoder): EventValues {
	const { edition, wire } = io;
	const values = new Map<string, Values>();
	const event = (name: string): void => {
		io.events.add(name);
		const numbers = { int: signed(io, "int", 0), float: float(io, "float", 0) };
		text(io, "string", "");
		// The readers disagree on whether a volume follows an empty path, so none is written.
		const audio = edition.audio && putText(io, "audio", wire.string(io.source?.text("audio") || null), "");
		values.set(name, { ...numbers, sound: audio ? sound(io, PLAIN) : undefined });
	};
	const key = (name: string): string => io.required(edition.packed ? wire.string(name) : io.shared(name));
	io.section("events", "object", () => io.entries(key, "object", event));
	return values;
}

export function eventKey(values: EventValues): KeyLayout {
	return {
		channels: 0,
		sharesTimes: true,
		values(io): void {
			const event = values.get(reference(io, "name", io.events));
			signed(io, "int", event?.int ?? 0);
			float(io, "float", event?.float ?? 0);
			if (io.edition.packed || io.wire.byte(+(io.peek("string")?.kind === "string")) !== 0) text(io, "string");
			if (event?.sound) sound(io, event.sound);
		},
	};
}

/** The JavaScript readers of JSON do not give a key its event's values, so only a plain one is left out. */
function sound(io: Transcoder, absent: Sound): Sound {
	const always = io.edition.misreadsAbsentVolume;
	return {
		volume: float(io, "volume", absent.volume, always || absent.volume !== PLAIN.volume),
		balance: float(io, "balance", absent.balance, always || absent.balance !== PLAIN.balance),
	};
}
