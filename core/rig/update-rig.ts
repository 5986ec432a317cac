import { MemoHolder } from "../base/memoised";
import { lastWhere } from "../base/numbers";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { partsAfterEdit, partsOf } from "./animation-parts";
import { DEFAULT_SKIN } from "./attachments";
import type { Declared } from "./declarations";
import { readHeader } from "./header";
import type { Premise } from "./premise";
import { readSetup } from "./read-rig";
import type { Animation, Rig, Skin } from "./rig";
import { ancestry } from "./timelines";
import { isAround, skinAfter } from "./update-skin";
import { upsetPremises } from "./upset-premises";

/** Is given the section that an edit made the scanner read again. Undefined when the whole rig must be read anew. */
type Update = (section: JsonNode) => Rig | undefined;

/**
 * How to bring a rig up to date after an edit to a span of its text. Call it before the edit, which it compares with.
 * The rig keeps its version, even one that was inferred.
 */
export function updateAfter(edit: Span, rig: Rig): Update {
	const animation = entryAround(edit, rig.animations.all);
	if (animation) return inOneEntry((section) => withEditedAnimation(rig, animation, section));
	const skin = entryAround(edit, rig.skins.all);
	return skin ? inOneEntry(skinUpdate(edit, skin, rig)) : listUpdate(rig);
}

function entryAround<Entry extends Declared>(edit: Span, entries: readonly Entry[]): Entry | undefined {
	const entry = entries[lastWhere(entries.length, (index) => (entries[index]?.node.start ?? 0) < edit.start)];
	return entry && isAround(entry.node, edit) ? entry : undefined;
}

/** The same rig after an edit to a section of an animation. All else keeps its identity, and so what is cached on it. */
export function withEditedAnimation(rig: Rig, old: Animation, section: JsonNode): Rig {
	const [, node = section] = ancestry(section);
	const edited = { name: old.name, node, parts: partsAfterEdit(old.parts, section, rig.version) };
	return { ...rig, animations: rig.animations.replaced(old, edited) };
}

/** When all the skins or all the animations were scanned again, every node of theirs is stale. */
function inOneEntry(update: Update): Update {
	return (section) => (ancestry(section).length > 1 ? update(section) : undefined);
}

function skinUpdate(edit: Span, old: Skin, rig: Rig): Update {
	const readEdited = skinAfter(edit, old, rig);
	return (section) => {
		const { skin, upset, reshaped, keepsImages } = readEdited(section);
		// A clip bears on the slots after it, whatever their names.
		if (upset.some(({ kind }) => kind === "clipping")) return undefined;
		const names = skin.name === old.name ? [] : [old.name, skin.name];
		// A link that names no skin means the default one, and has no premise to upset.
		if (names.includes(DEFAULT_SKIN)) return undefined;
		const skins = names.length > 0 ? rig.skins.renamed(old, skin) : rig.skins.replaced(old, skin);
		if (!skins) return undefined;
		const reshapings = reshaped
			? new Map(rig.reshapings).set(reshaped.slot, (rig.reshapings.get(reshaped.slot) ?? 0) + 1)
			: rig.reshapings;
		const imageNaming = keepsImages ? rig.imageNaming : new MemoHolder();
		const premises = [...names, ...upset.map(({ key }) => key)];
		return withUpset(premises, { ...withSetupReadAgain(rig), skins, imageNaming, reshapings });
	};
}

/** For the header; for the bones, slots, constraints and events; and for the name of an animation. */
function listUpdate(rig: Rig): Update {
	const written = rig.header.versionNode?.text;
	return (section) => {
		const [list] = ancestry(section);
		if (list?.name === "skins") return undefined;
		if (list?.name === "animations") return withRenamedAnimation(rig, section);
		const header = readHeader(rig.json.root, rig.header.formats);
		if (header.versionNode?.text !== written || header.fps !== rig.header.fps) return undefined;
		const updated = { ...withSetupReadAgain(rig), header };
		return withUpset(upsetPremises(rig, updated), updated);
	};
}

/** No premise is upset, since only the setup refers to an animation. */
function withRenamedAnimation(rig: Rig, node: JsonNode): Rig | undefined {
	const old = rig.animations.all.find((it) => it.node.start === node.start);
	const animations = old && rig.animations.renamed(old, { name: node.name, node, parts: partsOf(node, rig.version) });
	return animations && withSetupReadAgain({ ...rig, animations });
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
