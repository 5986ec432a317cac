import { expect, test } from "vitest";
import { hasDifferences } from "../../../runtime";
import { randomFrom, survey } from "../../differential/mutate";
import { everything } from "../../fixtures/everything";
import { readOfficially, VERSIONS } from "../official";
import { diff } from "./diff-of";

/** For each version. `DIFF_EDITS=2000` makes the long run. */
const EDITS = Number(process.env.DIFF_EDITS ?? 8);

test.each(VERSIONS)(
	"an edit of one value that runtime %s reads, and that is not for the editor alone, is a difference",
	async (version) => {
		const { text } = everything(version);
		const original = JSON.parse(text);
		const isValue = (path) => typeof valueAt(original, path) !== "object" && !isForTheEditor(original, path);
		const kinds = survey(original).kinds.flatMap((paths) => (paths.some(isValue) ? [paths.filter(isValue)] : []));
		const loaded = officialData(version, text);
		const missed = [];
		for (let seed = 0, tried = 0; tried < EDITS; seed++) {
			const random = randomFrom(seed);
			const pick = (choices) => choices[Math.floor(random() * choices.length)];
			const paths = pick(kinds);
			const path = pick(paths);
			const [rig, old] = [JSON.parse(text), valueAt(original, path)];
			const value = another(old, valueAt(original, pick(paths)), path);
			valueAt(rig, path.slice(0, -1))[path.at(-1)] = value;
			if (officialData(version, JSON.stringify(rig)) === loaded) continue;
			tried++;
			const result = await diff(onlyPlaying(original, path), onlyPlaying(rig, path), { tolerance: 0.01 });
			if (!hasDifferences(result)) missed.push(`/${path.join("/")}: ${old} to ${value}`);
		}
		expect([...new Set(missed)]).toEqual([]);
	},
	3_600_000,
);

/** Without the animations that the edit is not in, which would show much of what the setup pose does not. */
function onlyPlaying(rig, [section, name]) {
	const kept = [section === "animations" && name, ...(rig.constraints ?? []).map(({ animation }) => animation)];
	return { ...rig, animations: Object.fromEntries(Object.entries(rig.animations).filter(([it]) => kept.includes(it))) };
}

function valueAt(rig, path) {
	return path.reduce((value, key) => value[key], rig);
}

/** `peer` is a value from a place of the same kind, and so is likely to be valid here. */
function another(old, peer, path) {
	if (typeof old === "boolean") return !old;
	if (typeof old === "string") return peer === old ? `0${old.slice(1)}` : peer;
	return path.includes("time") || path.includes("curve") || !Number.isInteger(old) ? old + 0.1 : old + 1;
}

function isForTheEditor(rig, path) {
	const { type } = valueAt(rig, path.slice(0, -1));
	if (path[0] === "skeleton") return path[1] !== "referenceScale";
	if (path.some((key) => /^(?:icon\w*|visible|edges|hull)$/.test(key))) return true;
	if (path.at(-2) === "lengths") return valueAt(rig, path.slice(0, -2)).constantSpeed !== false;
	if (/^(?:width|height)$/.test(path.at(-1))) return /mesh$/.test(type);
	return path.at(-1) === "color" && ((path.length === 3 && path[0] !== "slots") || /box|path|point|clip/.test(type));
}

/** All that the official runtime keeps of a rig, as text; or what it throws. */
function officialData(version, text) {
	const seen = new Map();
	const once = (key, value) => {
		if (/^(?:id|propertyIds|timelineIds)$/.test(key)) return undefined;
		if (typeof value !== "object" || value === null) return value;
		if (seen.has(value)) return `#${seen.get(value)}`;
		seen.set(value, seen.size);
		return value;
	};
	try {
		return JSON.stringify(readOfficially(version, text, null), once);
	} catch (error) {
		return error.message;
	}
}
