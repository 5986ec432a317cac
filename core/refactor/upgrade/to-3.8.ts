import { quote } from "../../base/wording";
import { skinsAsList } from "../../convert/skin-list";
import { insertChildren, memberText, removeChildren, renameMember, replaceValue, setMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments, attachmentAt } from "../../rig/attachments";
import { mayResize } from "../../rig/constraint-turns";
import { handleFields } from "../../rig/curves";
import { inheritOf } from "../../rig/inherit";
import { linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { attachmentAddressOf, type Key, timelinesOf } from "../../rig/timelines";
import { timelinesUnder } from "../timelines-under";
import { bonesOf } from "./constrained-bones";
import type { OldStep } from "./step";
import { ikMembers } from "./to-3.7";

export const TO_3_8: OldStep = {
	dormant,
	caveats: (rig) => [...ikCaveats(rig), ...linkCaveats(rig)],
	passes: [(rig) => [...listSkins(rig), ...renamePathGroups(rig)], convertCurves, stateZeroScales, freeKeyedLinks],
};

function dormant(rig: Rig): JsonNode[] {
	return [
		...[...rig.bones.all, ...rig.constraints].flatMap(({ node }) => node.member("skin") ?? []),
		...ikMembers(rig, ["softness"]),
		...rig.animations.all.flatMap(({ node }) => node.member("path") ?? []),
	];
}

function listSkins({ json }: Rig): TextEdit[] {
	const skins = json.root.member("skins");
	return skins?.kind === "object" ? skinsAsList(skins) : [];
}

function renamePathGroups(rig: Rig): TextEdit[] {
	return rig.animations.all.flatMap(({ node }) => node.member("paths") ?? []).map((it) => renameMember(it, "path"));
}

function convertCurves(rig: Rig): TextEdit[] {
	return rig.animations.all
		.flatMap((animation) => timelinesOf(rig, animation))
		.filter(({ kind }) => kind.channels.length > 0)
		.flatMap(({ keys }) => keys.flatMap(convertCurve));
}

/** A Bézier was an array of four fractions. Whatever else was not "stepped" played as linear. */
function convertCurve(key: Key): TextEdit[] {
	const curve = key.node.member("curve");
	const isRead = curve?.string === "stepped" || (curve?.kind === "array" && curve.length > 0);
	const unread = [...(curve && !isRead ? [curve] : []), ...handleFields(key)];
	// One that is too short gave NaN, and is left for the rules to report.
	if (!curve?.isNumberArray || curve.length < 4) return removeChildren(unread);
	const [x1, ...others] = curve.items().map(({ text }) => text);
	// The editor leaves out a handle that has its default, and the new members copy the key's own separators.
	const handles = HANDLES.flatMap(([name, absent], index) =>
		Number(others[index]) === absent ? [] : [memberText(key.node, name, others[index] ?? "")],
	);
	const added = handles.length > 0 ? insertChildren(key.node, handles).text : "";
	return [replaceValue(curve, x1 + added), ...removeChildren(unread)];
}

const HANDLES = [
	["c2", 0],
	["c3", 1],
	["c4", 1],
] as const;

/** An axis that a scale key leaves out was 0, and is 1 from 3.8 on. */
function stateZeroScales(rig: Rig): TextEdit[] {
	const keys = timelinesUnder(rig, "bones").flatMap(({ kind, keys }) => (kind.name === "scale" ? keys : []));
	return keys.flatMap(({ node }) => {
		const missing = node.kind === "object" ? ["x", "y"].filter((axis) => !node.member(axis)) : [];
		const members = missing.map((axis) => memberText(node, axis, "0"));
		return members.length > 0 ? insertChildren(node, members) : [];
	});
}

/** A linked mesh played its own deform keys as well as its source's. From 3.8 on it plays one or the other. */
function freeKeyedLinks(rig: Rig): TextEdit[] {
	return keyedHeirs(rig).flatMap(({ link, isSourceKeyed }) =>
		isSourceKeyed ? [] : setMember(link.node, "deform", "false"),
	);
}

function linkCaveats(rig: Rig): string[] {
	return keyedHeirs(rig).map(
		({ link: { key, slot } }) =>
			`Linked mesh ${quote(key)} of slot ${quote(slot)} plays only its source's deform keys from 3.8 on, and no longer its own.`,
	);
}

function keyedHeirs(rig: Rig): { link: Attachment; isSourceKeyed: boolean }[] {
	const addresses = timelinesUnder(rig, "deform").flatMap((timeline) => attachmentAddressOf(timeline) ?? []);
	const keyed = new Set(addresses.map((address) => attachmentAt(rig, address)));
	return allAttachments(rig).flatMap((link) => {
		const { inherits, source } = (keyed.has(link) && linkOf(rig, link)) || {};
		return inherits && source ? [{ link, isSourceKeyed: keyed.has(source) }] : [];
	});
}

function ikCaveats(rig: Rig): string[] {
	return rig.constraintsByKind.ik.all.flatMap((constraint) => {
		const [first, second] = bonesOf(rig, constraint);
		const subject = `IK constraint ${quote(constraint.name)} is solved differently from 3.8 on, since bone`;
		if (second) {
			const isAtParent = !second.node.member("x")?.number && !second.node.member("y")?.number;
			return isAtParent ? `${subject} ${quote(second.name)} starts where its parent does.` : [];
		}
		const inherit = first && inheritOf(first).toLowerCase();
		const differs = inherit?.startsWith("noscale") ? mayResize(constraint.node) : inherit !== "normal";
		return first && differs ? `${subject} ${quote(first.name)} does not inherit normally.` : [];
	});
}
