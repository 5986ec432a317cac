import { hexByte } from "../../../base/color";
import { fieldMeantBy } from "../../../format/fields";
import type { JsonValue } from "../../../json/plain-value";
import { TRAITS } from "../../../protocol/version";
import { tidy } from "../../../rig/tidy";
import { trimmedRun } from "../../mesh/deform-keys";
import type { Changes } from "../../patch-json";
import { changesTo } from "../../picture/write-keys";
import { between, cornersOf } from "./cut";
import { playOf } from "./sequences";
import { heldFields, isSameJson, isSameShape, newKey, type Track, type TrackKey, turnsShortWay } from "./track";

/** The keys to write, each with all that must change in the text that it was read from. */
export function keyChangesOf(track: Track): TrackKey[] {
	const fields = heldFields(track).filter(({ name }) => name !== "delay");
	const needsName = track.kind.name === "attachment" && TRAITS.attachmentKeyNeedsName[track.version];
	const delayOf = delayWriter();
	const keys = (turnsShortWay(track) ? inShortTurns(track) : track.keys).map((key): TrackKey => {
		const was = key.origin && track.written[key.origin.index];
		const changes: Record<string, JsonValue | undefined> = { ...shapeChanges(track, key, was) };
		for (const { name, default: absent } of fields) {
			const value = key.held[name];
			if (was && isSameJson(value, was.held[name])) continue;
			changes[name] = value === absent ? (needsName ? null : undefined) : value;
		}
		return { ...key, changes: track.kind.name === "sequence" ? { ...changes, ...delayOf(key) } : changes };
	});
	const asRead = { ...track, keys: track.written };
	return keys.map((key, index) => ({ ...key, changes: changesTo(asRead, keys, key, index) }));
}

function shapeChanges({ kind, version, count }: Track, key: TrackKey, was: TrackKey | undefined): Changes {
	if (was && isSameShape(key, was)) return {};
	if (key.run) {
		const { offset, numbers } = key.run;
		const { offset: zeros = 0, vertices } = trimmedRun(numbers, offset === 0 ? count : 0);
		return { offset: (vertices && offset + Number(zeros)) || undefined, vertices };
	}
	const changes: Record<string, JsonValue | undefined> = {};
	const valueIn = (name: string): number => tidy(key.values[kind.channels.findIndex((it) => it.field === name)] ?? 0);
	for (const [at, { field: name = "", component }] of kind.channels.entries()) {
		const field = fieldMeantBy(kind.key, name, version);
		if (component !== undefined) changes[name] = `${changes[name] ?? ""}${hexByte(key.values[at] ?? 0)}`;
		else if (field) {
			const [value, written] = [valueIn(name), key.origin?.node.member(field.name)];
			const absent = field.defaultsTo === undefined ? field.default : valueIn(field.defaultsTo);
			if (written && key.values[at] === was?.values[at]) continue;
			changes[field.name] = value === absent ? undefined : value;
		}
	}
	return changes;
}

/** To be shown a sequence's keys in order, since one without a delay takes that of the key before. */
function delayWriter(): (key: TrackKey) => Changes {
	let inherited = 0;
	return (key) => {
		const [before, written] = [inherited, key.origin?.node.member("delay")?.number];
		const { mode, delay } = playOf(key);
		inherited = mode === "hold" ? (written ?? before) : delay;
		return inherited === (written ?? before) ? {} : { delay: inherited };
	};
}

/** 3.8 turns the short way round, so a step of half a turn or more needs keys along it. */
function inShortTurns(track: Track): TrackKey[] {
	const stepsOf = (key: TrackKey, next: TrackKey): number => {
		const turn = key.curve === "stepped" ? 0 : (next.values[0] ?? 0) - (key.values[0] ?? 0);
		return turn >= -180 && turn < LONGEST_TURN ? 1 : Math.floor(Math.abs(turn) / LONGEST_TURN) + 1;
	};
	const refined = (keys: readonly TrackKey[], refine: (key: TrackKey, next: TrackKey) => TrackKey[]): TrackKey[] =>
		keys.flatMap((key, index) => {
			const next = keys[index + 1];
			return next && next.time > key.time && stepsOf(key, next) > 1 ? refine(key, next) : key;
		});
	const straight = refined(track.keys, (key, next) => cornersOf(track, key, next));
	return refined(straight, (key, next) => {
		const steps = Math.min(stepsOf(key, next), MOST_STEPS);
		return Array.from({ length: steps }, (_, step) => {
			const time = key.time + ((next.time - key.time) * step) / steps;
			return step === 0 ? key : newKey(time, between(track, key, next, time), "linear");
		});
	});
}

/** Just under half a turn, since the runtime rounds its angles. */
export const LONGEST_TURN = 179.999;
/** A strength of 100 needs no more. */
const MOST_STEPS = 128;
