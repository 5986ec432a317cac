import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { partsAfterEdit } from "./animation-parts";
import type { Declared } from "./declarations";
import { readSetup } from "./read-rig";
import { readSkin } from "./read-skin";
import type { Attachment, Rig } from "./rig";
import { ancestry } from "./timelines";
import { ownLayout } from "./vertices";

/** Is given the section that an edit made the scanner read again. Undefined when the whole rig must be read anew. */
type Update = (section: JsonNode) => Rig | undefined;

/** How to bring a rig up to date after an edit to a span of its text. Call it before the edit, which it compares with. */
export function updateAfter(edit: Span, rig: Rig): Update | undefined {
	// Where the version was inferred, any edit may change it, and with it the meaning of everything.
	if (rig.header.basis === "inferred") return undefined;
	const isAround = ({ node }: { readonly node: JsonNode }): boolean => node.start < edit.start && edit.end < node.end;
	if (rig.animations.all.some(isAround)) return (section) => withEditedAnimation(rig, section);
	const attachment = rig.skins.all.find(isAround)?.attachmentList.find(isAround);
	if (attachment) return attachmentUpdate(rig, attachment);
	for (const entriesOf of SETUP_LISTS) {
		const index = entriesOf(rig).findIndex(isAround);
		if (index >= 0) return entryUpdate(rig, entriesOf, index);
	}
	return undefined;
}

/** The same rig after an edit to a section of an animation. All else keeps its identity, and so what is cached on it. */
export function withEditedAnimation(rig: Rig, section: JsonNode): Rig {
	const [, node = section] = ancestry(section);
	const animations = rig.animations.map((old) =>
		old.name === node.name ? { name: old.name, node, parts: partsAfterEdit(old.parts, section, rig.version) } : old,
	);
	return { ...rig, animations };
}

/** The members that other parts rely on. The rest only give a part its place, its look or its strength. */
const OUTLINE_MEMBERS = [
	...["name", "type", "parent", "skin", "bone", "dark", "animation"],
	...["path", "source", "slot", "timelines", "deform", "sequence", "end"],
];

type EntriesOf = (rig: Rig) => readonly Declared[];

const SETUP_LISTS: readonly EntriesOf[] = [(rig) => rig.bones.all, (rig) => rig.slots.all, (rig) => rig.constraints];

function outlineOf(node: JsonNode): string {
	return JSON.stringify(OUTLINE_MEMBERS.map((name) => node.member(name)?.text));
}

function entryUpdate(rig: Rig, entriesOf: EntriesOf, index: number): Update {
	const outlineIn = (entries: readonly Declared[]): string | undefined =>
		entries[index] && `${entries.length} ${outlineOf(entries[index].node)}`;
	const outline = outlineIn(entriesOf(rig));
	return () => {
		const updated = withSetupReadAgain(rig);
		return outlineIn(entriesOf(updated)) === outline ? updated : undefined;
	};
}

function attachmentUpdate(rig: Rig, attachment: Attachment): Update {
	const { skin, slot, node } = attachment;
	const [outline, layout] = [outlineOf(node), JSON.stringify(ownLayout(attachment))];
	const [start, followedBy] = [node.start, rig.json.source.length - node.end];
	return (section) => {
		const [, skinNode = section] = ancestry(section);
		const keptNode = (entry: JsonNode, index: number): JsonNode =>
			((entry.end <= section.start || entry.start >= section.end) && skin.attachmentList[index]?.node) || entry;
		const newSkin = readSkin({ name: skin.name, node: skinNode }, rig.version, keptNode);
		const edited = newSkin.attachmentList[skin.attachmentList.indexOf(attachment)];
		// A typed bracket may have moved the attachment's end, and so changed what lies around it.
		const keepsSpan = edited?.node.start === start && rig.json.source.length - edited.node.end === followedBy;
		const keepsOutline = keepsSpan && edited.kind === attachment.kind && outlineOf(edited.node) === outline;
		if (!keepsOutline || newSkin.complete !== skin.complete) return undefined;
		const reshapings =
			JSON.stringify(ownLayout(edited)) === layout
				? rig.reshapings
				: new Map(rig.reshapings).set(slot, (rig.reshapings.get(slot) ?? 0) + 1);
		return { ...withSetupReadAgain(rig), skins: rig.skins.map((old) => (old === skin ? newSkin : old)), reshapings };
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
