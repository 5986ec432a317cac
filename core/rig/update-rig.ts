import { MemoHolder } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { partsAfterEdit } from "./animation-parts";
import { readHeader } from "./header";
import { readSetup } from "./read-rig";
import { readSkin } from "./read-skin";
import type { Attachment, Rig } from "./rig";
import { ancestry } from "./timelines";
import { upsetPremises } from "./upset-premises";
import { ownLayout } from "./vertices";

/** Is given the section that an edit made the scanner read again. Undefined when the whole rig must be read anew. */
type Update = (section: JsonNode) => Rig | undefined;

/** How to bring a rig up to date after an edit to a span of its text. Call it before the edit, which it compares with. */
export function updateAfter(edit: Span, rig: Rig): Update | undefined {
	// Where the version was inferred, any edit may change it, and with it the meaning of everything.
	if (rig.header.basis === "inferred") return undefined;
	const isAround = ({ node }: { readonly node: JsonNode }): boolean => node.start < edit.start && edit.end < node.end;
	if (rig.animations.all.some(isAround)) return inOneEntry((section) => withEditedAnimation(rig, section));
	const attachment = rig.skins.all.find(isAround)?.attachmentList.find(isAround);
	return attachment ? inOneEntry(attachmentUpdate(rig, attachment)) : listUpdate(rig);
}

/** When all the skins or all the animations were scanned again, every node of theirs is stale. */
function inOneEntry(update: Update): Update {
	return (section) => (ancestry(section).length > 1 ? update(section) : undefined);
}

/** The same rig after an edit to a section of an animation. All else keeps its identity, and so what is cached on it. */
export function withEditedAnimation(rig: Rig, section: JsonNode): Rig {
	const [, node = section] = ancestry(section);
	const animations = rig.animations.map((old) =>
		old.name === node.name ? { name: old.name, node, parts: partsAfterEdit(old.parts, section, rig.version) } : old,
	);
	return { ...rig, animations };
}

/** For the header, and for the bones, slots, constraints and events. */
function listUpdate(rig: Rig): Update {
	const written = rig.header.versionNode?.text;
	return (section) => {
		const [list] = ancestry(section);
		if (list?.name === "skins" || list?.name === "animations") return undefined;
		const header = readHeader(rig.json.root);
		if (header.versionNode?.text !== written || header.fps !== rig.header.fps) return undefined;
		const updated = withSetupReadAgain(rig);
		const upset = upsetPremises(rig, updated);
		if (upset.length > MOST_UPSETS) return undefined;
		return { ...updated, header, upsetPremises: rig.upsetPremises.concat(upset) };
	};
}

/** Each is looked for among the premises of every part, and so many spare few parts their check. */
const MOST_UPSETS = 32;

/** The members of an attachment that other parts rely on. */
const OUTLINE_MEMBERS = ["type", "parent", "source", "skin", "slot", "timelines", "deform", "sequence", "end"];
/** Those that name its image. */
const IMAGE_MEMBERS = ["path", "name"];

function textOf(members: readonly string[], { node }: Attachment): string {
	return JSON.stringify(members.map((name) => node.member(name)?.text));
}

function attachmentUpdate(rig: Rig, attachment: Attachment): Update {
	const { skin, slot, node } = attachment;
	const [outline, image] = [textOf(OUTLINE_MEMBERS, attachment), textOf(IMAGE_MEMBERS, attachment)];
	const layout = JSON.stringify(ownLayout(attachment));
	const [start, followedBy] = [node.start, rig.json.source.length - node.end];
	return (section) => {
		const [, skinNode = section] = ancestry(section);
		const keptNode = (entry: JsonNode, index: number): JsonNode =>
			((entry.end <= section.start || entry.start >= section.end) && skin.attachmentList[index]?.node) || entry;
		const newSkin = readSkin({ name: skin.name, node: skinNode }, rig.version, keptNode);
		const edited = newSkin.attachmentList[skin.attachmentList.indexOf(attachment)];
		// A typed bracket may have moved the attachment's end, and so changed what lies around it.
		const keepsSpan = edited?.node.start === start && rig.json.source.length - edited.node.end === followedBy;
		const keepsOutline = keepsSpan && edited.kind === attachment.kind && textOf(OUTLINE_MEMBERS, edited) === outline;
		if (!keepsOutline || newSkin.complete !== skin.complete) return undefined;
		const reshapings =
			JSON.stringify(ownLayout(edited)) === layout
				? rig.reshapings
				: new Map(rig.reshapings).set(slot, (rig.reshapings.get(slot) ?? 0) + 1);
		const images = textOf(IMAGE_MEMBERS, edited) === image ? rig.images : new MemoHolder();
		const skins = rig.skins.map((old) => (old === skin ? newSkin : old));
		return { ...withSetupReadAgain(rig), skins, images, reshapings };
	};
}

/** The lists and the animations are new objects, so that nothing is kept on them that rests on the old setup's values. */
function withSetupReadAgain(rig: Rig): Rig {
	return {
		...rig,
		...readSetup(rig.json.root, rig.version),
		skins: rig.skins.map((skin) => skin),
		animations: rig.animations.map((old) => ({ ...old, parts: old.parts?.map((part) => ({ ...part })) })),
	};
}
