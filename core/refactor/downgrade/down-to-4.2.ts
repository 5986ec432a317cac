import { groupBy } from "../../base/group-by";
import { capitalised, quote } from "../../base/wording";
import { numberIn } from "../../format/fields";
import { PHYSICS_CONSTRAINT } from "../../format/table/constraints";
import { editedText } from "../../json/edited-text";
import { insertChildren, memberText, removeChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments, describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { patchMembers, setChildren } from "../patch-json";
import { timelinesUnder } from "../timelines-under";
import { caveatsOf42, laterCaveatsOf42 } from "./caveats";
import { detachLinks } from "./detach-links";
import { mergeDrawOrderFolders } from "./draw-order-folders";
import { dropConstraintsOf } from "./drop-constraints";
import { type Loss, lossOf, type StepDown } from "./step-down";
import { dropInexpressibleTransforms, propertiesToMixes } from "./transform-properties";

export const DOWN_TO_4_2: StepDown = {
	caveats: caveatsOf42,
	passes: [
		dropConstraintsOf("slider"),
		dropInexpressibleTransforms,
		detachLinks,
		mergeDrawOrderFolders,
		(rig, losses) => [...propertiesToMixes(rig), ...replaceScaleModes(rig, losses), ...dropClippingModes(rig, losses)],
		writeOutDefaults,
		splitConstraints,
	],
	laterCaveats: laterCaveatsOf42,
};

/** Writes each value that was left to a default which 4.2 does not share. */
function writeOutDefaults(rig: Rig): TextEdit[] {
	const fill = (object: JsonNode, values: Readonly<Record<string, number | undefined>>): TextEdit[] => {
		const absent = Object.entries(values).filter(([name, value]) => value !== undefined && !object.member(name));
		return absent.length > 0 ? patchMembers(object, Object.fromEntries(absent)) : [];
	};
	const inPhysics = rig.constraintsByKind.physics.all.flatMap(({ node }) => {
		const [inertia, damping] = ["inertia", "damping"].map((it) => numberIn(node, it, PHYSICS_CONSTRAINT, rig.version));
		return fill(node, { inertia, damping });
	});
	const inKeys = timelinesUnder(rig, "physics", "events").flatMap(({ kind, keys }) =>
		keys.flatMap(({ node }) => {
			if (kind.name === "mix") return fill(node, { value: 1 });
			// Up to 4.2, a key does not take these from its event.
			const event = kind.name === "events" ? rig.events.get(node.member("name")?.string)?.node : undefined;
			if (!event?.member("audio")?.string) return [];
			return fill(node, { volume: event.member("volume")?.number, balance: event.member("balance")?.number });
		}),
	);
	return [...inPhysics, ...inKeys];
}

function replaceScaleModes(rig: Rig, losses: Loss[]): TextEdit[] {
	const { ik, physics } = rig.constraintsByKind;
	return [...ik.all, ...physics.all].flatMap((constraint) => {
		const { kind, node } = constraint;
		const mode = node.member("scaleY")?.string?.toLowerCase() ?? "none";
		if (kind === "ik" && mode === "uniform") return patchMembers(node, { scaleY: undefined, uniform: true });
		if (mode !== "none")
			losses.push(lossOf(constraint, `loses its "scaleY" of ${quote(mode)}, and scales only along x`));
		return node.member("scaleY") ? patchMembers(node, { scaleY: undefined }) : [];
	});
}

function dropClippingModes(rig: Rig, losses: Loss[]): TextEdit[] {
	const clips = allAttachments(rig).filter(({ kind }) => kind === "clipping");
	return clips.flatMap((clip) => {
		const flags = clip.node.members().filter(({ name }) => CLIPPING_MODES.has(name));
		const subject = `${capitalised(describeAttachment(clip))} of skin ${quote(clip.skin.name)}`;
		for (const { name } of flags.filter((flag) => flag.boolean)) {
			losses.push({ message: `${subject} is no longer ${name}: it ${CLIPPING_MODES.get(name)}.` });
		}
		return removeChildren(flags);
	});
}

const CLIPPING_MODES = new Map([
	["convex", "clips to its outline, not to the convex hull of that"],
	["inverse", "shows what is inside its outline, and hides the rest"],
]);

/** The one list becomes a list for each kind, and each constraint's place in it becomes its `order`. */
function splitConstraints({ json: { root }, constraints }: Rig): TextEdit[] {
	const list = root.member("constraints");
	const [first, last] = [constraints[0]?.node, constraints.at(-1)?.node];
	if (!list || !first || !last) return [];
	const { source } = list;
	const [open, close] = [source.slice(list.start, first.start), source.slice(last.end, list.end)];
	const separator = insertChildren(list, [""]).text;
	const byKind = groupBy(constraints.entries(), ([, { kind }]) => kind);
	const lists = (["ik", "transform", "path", "physics"] as const).flatMap((kind) => {
		const texts = byKind.get(kind)?.map(([order, { node }]) => {
			const names = node.members().flatMap(({ name }) => (name === "name" ? [name, "order"] : [name]));
			return editedText(node, patchMembers(node, { type: undefined, order: order || undefined }, names));
		});
		return texts ? [memberText(root, kind, open + texts.join(separator) + close)] : [];
	});
	return setChildren(
		root,
		root.members().flatMap((member): (JsonNode | string)[] => (member.is(list) ? lists : [member])),
	);
}
