import { shortestFloat32 } from "../../core/base/float32";
import { setupValue } from "../adapters/setup-value";
import type { SpineEvent } from "../adapters/spine-objects";
import type { EventKey } from "../description";
import type { RuntimeRig } from "../runtime-rig";

export function eventKeys(rig: RuntimeRig, animation: string): EventKey[] {
	const events = rig.findAnimation(animation)?.timelines.flatMap((timeline) => timeline.events ?? []) ?? [];
	// The reader parses the whole setup, which most edits need not wait for.
	const soundOf = events.some(({ data }) => data.audioPath) ? soundReader(rig, animation) : undefined;
	return events.map((event, index) => ({
		time: shortestFloat32(event.time),
		name: event.data.name,
		int: event.intValue,
		float: rig.setupJson === null ? shortestFloat32(event.floatValue) : event.floatValue,
		string: event.stringValue ?? "",
		audio: event.data.audioPath || null,
		...(soundOf && event.data.audioPath ? soundOf(event, index) : DEFAULT_SOUND),
	}));
}

/** The events that the rig declares, each with the values that its keys start from. */
export function eventDefinitions({ data, setupJson }: RuntimeRig): Omit<EventKey, "time">[] {
	const written: WrittenSetup | undefined = setupJson && data.events.length > 0 ? JSON.parse(setupJson) : undefined;
	return data.events.map((event) => {
		const read = (field: string): number => setupValue<number>(event, field) ?? 0;
		const sound = written ? written.events?.[event.name] : { volume: read("volume"), balance: read("balance") };
		const { volume, balance } = { ...DEFAULT_SOUND, ...(event.audioPath && sound) };
		const [int, float, string] = [read("intValue"), read("floatValue"), setupValue<string>(event, "stringValue") ?? ""];
		return { name: event.name, int, float, string, audio: event.audioPath || null, volume, balance };
	});
}

type Sound = Pick<EventKey, "volume" | "balance">;

interface WrittenAnimation {
	readonly events?: readonly Partial<Sound>[];
}

interface WrittenSetup {
	readonly events?: Readonly<Record<string, Partial<Sound>>>;
	readonly animations?: Readonly<Record<string, WrittenAnimation>>;
}

const DEFAULT_SOUND: Sound = { volume: 1, balance: 0 };

/**
 * In JSON, a key's volume and balance fall back to its event's. No SkeletonJson does that right: up to 4.2 it ignores
 * the event's, and 4.3's plays at volume 0. A binary file has both numbers in every key.
 */
function soundReader(rig: RuntimeRig, animation: string): (event: SpineEvent, index: number) => Sound {
	if (rig.setupJson === null) return ({ volume, balance }) => ({ volume, balance });
	const setup: WrittenSetup = JSON.parse(rig.setupJson);
	const written: WrittenAnimation | undefined = rig.pieced(animation)?.writtenEvents() ?? setup.animations?.[animation];
	return (event, index) => {
		const { volume, balance } = { ...DEFAULT_SOUND, ...setup.events?.[event.data.name], ...written?.events?.[index] };
		return { volume, balance };
	};
}
