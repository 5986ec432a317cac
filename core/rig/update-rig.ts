import { MemoHolder } from "../base/memoised";
import { lastWhere } from "../base/numbers";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { partsAfterEdit } from "./animation-parts";
import { DEFAULT_SKIN } from "./attachments";
import type { Declared } from "./declarations";
import { readHeader } from "./header";
import type { Premise } from "./premise";
import { readAnimations, readSetup, readSkins } from "./read-rig";
import type { Animation, Attachment, Rig, Skin } from "./rig";
import { ancestry } from "./timelines";
import { isAround, skinAfter } from "./update-skin";
import { upsetPremises } from "./upset-premises";

/** Is given the container that an edit made the scanner read again. Undefined when the whole rig must be read anew. */
type Update = (section: JsonNode) => Rig | undefined;

/**
 * How to bring a rig up to date after an edit to a span of its text. Call it before the edit, which it compares with.
 * The rig keeps its version, even one that was inferred.
 */
export function updateAfter(edit: Span, rig: Rig): Update {
	const [animation, skin] = [entryAround(edit, rig.animations.all), entryAround(edit, rig.skins.all)];
	const [inSkin, inLists] = [skin && skinUpdate(edit, skin, rig), listUpdate(rig)];
	return (section) => {
		// An edit inside one entry may end it and start another.
		const staysInEntry = ancestry(section).length > 1;
		if (staysInEntry && animation) return withEditedAnimation(rig, animation, section);
		return staysInEntry && inSkin ? inSkin(section) : inLists(section);
	};
}

function entryAround<Entry extends Declared>(edit: Span, entries: readonly Entry[]): Entry | undefined {
	const entry = entries[lastWhere(entries.length, (index) => (entries[index]?.node.start ?? 0) < edit.start)];
	return entry && isAround(entry.node, edit) ? entry : undefined;
}

/** The same rig after an edit to a section of an animation. All else keeps its identity, and so what is cached on it. */
export function withEditedAnimation(rig: Rig, old: Animation, section: JsonNode): Rig {
	const [, node = section] = ancestry(section);
	const edited = { name: old.name, node, parts: partsAfterEdit(old, section, rig.version) };
	return { ...rig, animations: rig.animations.replaced(old, edited) };
}

function skinUpdate(edit: Span, old: Skin, rig: Rig): Update {
	const readEdited = skinAfter(edit, old, rig);
	return (section) => {
		const { skin, upset, reshaped, keepsImages } = readEdited(section);
		const isRenamed = skin.name !== old.name;
		const underOldNames = rig.skins.replaced(old, skin);
		const skins = isRenamed ? readSkins(rig.json.root, rig.version, underOldNames) : underOldNames;
		const reshapings = reshaped
			? new Map(rig.reshapings).set(reshaped.slot, (rig.reshapings.get(reshaped.slot) ?? 0) + 1)
			: rig.reshapings;
		const imageNaming = keepsImages ? rig.imageNaming : new MemoHolder();
		const updated = { ...withSetupReadAgain(rig), skins, imageNaming, reshapings };
		return withUpsetSkins(isRenamed ? [old, skin] : [], upset, updated);
	};
}

/** For the header; for the bones, slots, constraints and events; and for which skins and animations there are. */
function listUpdate(rig: Rig): Update {
	const written = rig.header.versionNode?.text;
	return (section) => {
		const { json, version } = rig;
		const header = readHeader(json.root, rig.header.formats);
		const isSameHeader = header.basis === rig.header.basis && header.fps === rig.header.fps;
		if (!isSameHeader || header.versionNode?.text !== written) return undefined;
		const [list] = ancestry(section);
		const mayChange = (name: string): boolean => !list || list.name === name;
		// Other animations upset no premise, since only the setup refers to one.
		const animations = mayChange("animations") ? readAnimations(json.root, version, rig.animations) : rig.animations;
		const read = withSetupReadAgain({ ...rig, header, animations });
		const updated = withUpset(upsetPremises(rig, read), read);
		return mayChange("skins") ? withSkinsReadAgain(updated) : updated;
	};
}

function withSkinsReadAgain(rig: Rig): Rig | undefined {
	const skins = readSkins(rig.json.root, rig.version, rig.skins);
	const onlyIn = ({ all }: Rig["skins"], other: Rig["skins"]): Skin[] => all.filter((it, at) => it !== other.all[at]);
	const changed = [...onlyIn(rig.skins, skins), ...onlyIn(skins, rig.skins)];
	const attachments = changed.flatMap(({ attachmentList }) => attachmentList);
	const imageNaming = attachments.length === 0 ? rig.imageNaming : new MemoHolder();
	return withUpsetSkins(changed, attachments, { ...rig, skins, imageNaming });
}

/** For skins and attachments that came or went. Nothing when more may rest on them than on their names. */
function withUpsetSkins(skins: readonly Skin[], attachments: readonly Attachment[], rig: Rig): Rig | undefined {
	const names = skins.map(({ name }) => name);
	// A link that names no skin means the default one. A clip bears on the slots after it.
	if (names.includes(DEFAULT_SKIN) || attachments.some(({ kind }) => kind === "clipping")) return undefined;
	return withUpset([...names, ...attachments.map(({ key }) => key)], rig);
}

function withUpset(premises: readonly Premise[], rig: Rig): Rig {
	return premises.length === 0 ? rig : { ...rig, upsetPremises: rig.upsetPremises.concat(premises) };
}

/** All but the skins are new objects, so that nothing is kept on them that rests on the old setup's values. */
function withSetupReadAgain(rig: Rig): Rig {
	return {
		...rig,
		...readSetup(rig.json.root, rig.version),
		animations: rig.animations.map((old) => ({ ...old })),
	};
}
