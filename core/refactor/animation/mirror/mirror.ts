import * as v from "valibot";
import { groupBy } from "../../../base/group-by";
import { quote } from "../../../base/wording";
import { CONSTRAINT } from "../../../format/table/constraints";
import type { ConstraintKind } from "../../../format/types";
import { type FieldsOf, field } from "../../../protocol/intent-fields";
import type { Refusal } from "../../../protocol/intents";
import { someNames } from "../../names";
import { defineRefactoring, type PickList } from "../../refactoring";
import { offersOf, whichTimelines } from "../offers";
import { ANIMATION_FIELD, noticeOn, type Outcome, rework, SCOPE_FIELDS, type Scope } from "../rework";
import { readTrack } from "../tracks/read-track";
import { pathOf, type Track } from "../tracks/track";
import { mirrorAttachment } from "./attachments";
import { losesShape, mirrorBone } from "./bones";
import { mirrorConstraint, unkeyedBends } from "./constraints";
import { MirroredParts } from "./mirrored-parts";
import { sidesOf, type WordPair } from "./sides";
import { mirrorDrawOrder, mirrorSlot } from "./slots";
import { symmetryOf } from "./symmetry";

const SCHEMA = v.object({
	...ANIMATION_FIELD,
	pairs: v.optional(
		field(v.string(), "Other words or names that pair up, such as front/rear, near/far. Left and right always do."),
	),
	flip: v.optional(
		field(v.boolean(), "False to swap the sides' keys and flip nothing, as suits a rig seen from the side."),
	),
	estimate: v.optional(
		field(
			v.boolean(),
			"Whether to interpolate a deform whose mesh has no mirror image vertex for vertex, or to leave it.",
		),
	),
	...SCOPE_FIELDS,
});
type Fields = FieldsOf<typeof SCHEMA>;

export const mirrorAnimation = defineRefactoring({
	kind: "mirrorAnimation",
	title: "Mirror Animation",
	alsoCalled: "Flip, Swap Left and Right",
	summary: "Gives each side the mirrored keys of the other, deforms too. Parts are paired by name.",
	schema: SCHEMA,
	...offersOf<Fields>([
		{ label: (subject) => `Mirror ${subject}`, makesVariant: true },
		{ label: (subject) => `Mirror ${subject} and estimate uneven deforms`, known: { estimate: true }, isRare: true },
		{ label: (subject) => `Mirror ${subject} by other pairs of names`, ask: ["pairs", "flip"], isRare: true },
	]),
	choices: { timelines: whichTimelines, flip: whetherToFlip },
	plan(rig, intent) {
		const pairs = readPairs(intent.pairs ?? "");
		if ("refusal" in pairs) return pairs;
		const counterparts = new MirroredParts(rig, sidesOf(pairs), intent.flip ?? true);
		return rework(
			rig,
			intent,
			(subject) => `Mirror ${subject}`,
			(scope) => mirror(scope, counterparts, intent),
		);
	},
});

function whetherToFlip(): PickList<boolean> {
	const options = [
		{ label: "Swap the sides and flip the motion", description: "For a rig seen from the front", value: true },
		{ label: "Only swap the sides", description: "For a rig seen from the side", value: false },
	];
	return { prompt: "Flip the motion too?", options };
}

function readPairs(text: string): WordPair[] | Refusal {
	const pairs: WordPair[] = [];
	for (const pair of text.split(",").filter((it) => it.trim() !== "")) {
		const [one, other, ...more] = pair.split("/").map((word) => word.trim());
		if (!one || !other || more.length > 0) {
			return {
				refusal: `A pair is two words with a slash between them, as in "front/rear", but one is ${quote(pair)}.`,
			};
		}
		pairs.push([one, other]);
	}
	return pairs;
}

function mirror(scope: Scope, counterparts: MirroredParts, { estimate, timelines }: Fields): Outcome {
	const { rig } = scope;
	// A timeline changes places with its counterpart, so choosing one chooses both.
	const chosen = new Set(scope.tracks.map(({ path }) => pairOf(path, counterparts)));
	const alsoReplaced = scope.others
		.filter((timeline) => chosen.has(pairOf(pathOf(timeline), counterparts)))
		.map((timeline) => readTrack(rig, timeline));
	const all = [...scope.tracks, ...alsoReplaced, ...(timelines ? [] : unkeyedBends(scope.tracks, counterparts))];

	const byBone = groupBy(all, ({ path }) => (path[0] === "bones" ? rig.bones.get(path[1]) : undefined));
	const bones = [...byBone].map(([bone, tracks]) => ({ bone, tracks, symmetry: symmetryOf(counterparts, bone) }));
	for (const { bone } of bones) counterparts.ofKeyed("bone", bone.name);

	const estimated: Track[] = [];
	const rest = all.filter(({ path }) => path[0] !== "bones");
	const mirrored = new Map(rest.map((it) => [it, mirrorTrack(it, counterparts, estimate ? estimated : undefined)]));
	const left = tracksLeft(mirrored);
	const tracks = [
		...bones.flatMap((it) => mirrorBone(it.tracks, it.symmetry, scope.instant)),
		...rest.map((track) => (left.has(track) ? track : (mirrored.get(track) ?? track))),
	];

	const lopsided = counterparts.reflects ? bones.filter(({ symmetry }) => !symmetry.isInPlace) : [];
	const [unpaired, misplaced] = [someNames(counterparts.unpaired), someNames(lopsided.map(({ bone }) => bone.name))];
	const distorted = bones.flatMap((it) =>
		it.tracks.filter((track) => it.symmetry.isInPlace && losesShape(track, it.symmetry)),
	);
	const [deforms, others] = [true, false].map((isDeform) =>
		[...left].filter((it) => Boolean(it.setup.run) === isDeform),
	);
	const onPaths = rest.filter(
		({ kind, path }) => kind.name === "position" && counterparts.of("path", path[1] ?? "") === path[1],
	);
	const sideEffects = [
		...(unpaired ? [`These have no counterpart, and keep their own keys: ${unpaired}.`] : []),
		...(misplaced
			? [`The setup pose is not symmetric at ${misplaced}, so only the moves away from it are mirrored.`]
			: []),
		...noticeOn(
			others ?? [],
			(which) => `The other side has nothing that can play ${which}, whose keys stay as they are.`,
		),
		...noticeOn(
			deforms ?? [],
			(which) =>
				`The keys of ${which} stay as they are, since no mesh is their mirror image vertex for vertex. Mirror Animation can estimate them instead.`,
		),
		...noticeOn(
			estimated,
			(which) => `The keys of ${which} are interpolated, and mirroring again will not restore them.`,
		),
		...noticeOn(
			distorted,
			(which) => `The bones' axes are at a slant to their mirror images in ${which}, which will be off.`,
		),
		...noticeOn(
			counterparts.reflects ? onPaths : [],
			(which) => `The path has no counterpart in ${which}, which runs as before.`,
		),
	];
	return { tracks, alsoReplaced, sideEffects };
}

function mirrorTrack(track: Track, counterparts: MirroredParts, estimated: Track[] | undefined): Track | undefined {
	const [group = ""] = track.path;
	if (group === "slots") return mirrorSlot(track, counterparts);
	if (group === "attachments" || group === "deform") return mirrorAttachment(track, counterparts, estimated);
	if (CONSTRAINT.variants.has(group)) return mirrorConstraint(track, counterparts);
	if (group !== "events") return mirrorDrawOrder(track, counterparts);
	const keys = track.keys.map(({ held, ...key }) => {
		const balance = typeof held.balance === "number" && counterparts.reflects ? 0 - held.balance : held.balance;
		return { ...key, held: { ...held, name: counterparts.ofKeyed("event", String(held.name)), balance } };
	});
	return { ...track, keys };
}

/** Those that cannot be mirrored, and those that would land on one of them. */
function tracksLeft(mirrored: ReadonlyMap<Track, Track | undefined>): Set<Track> {
	const taken = new Set([...mirrored].flatMap(([{ path }, result]) => (result ? [] : JSON.stringify(path))));
	return new Set([...mirrored].flatMap(([track, to]) => (to && !taken.has(JSON.stringify(to.path)) ? [] : track)));
}

/** The same for a timeline and for any that it may change places with. */
function pairOf([group = "", ...names]: readonly string[], counterparts: MirroredParts): string {
	const either = (kind: "bone" | "slot" | ConstraintKind, name = ""): string[] =>
		[name, counterparts.of(kind, name)].sort();
	if (group === "bones") return JSON.stringify([group, either("bone", names[0]), names[1]?.replace(/[xy]$/, "")]);
	if (group === "slots") return JSON.stringify([group, either("slot", names[0]), names[1]]);
	if (group === "attachments" || group === "deform") return JSON.stringify([group, either("slot", names[1]), names[3]]);
	const owner = CONSTRAINT.variants.has(group) ? either(group as ConstraintKind, names[0]) : names[0];
	return JSON.stringify([group, owner, names[1]]);
}
