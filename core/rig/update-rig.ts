import { MemoHolder } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import { partsAfterEdit, partsOf } from "./animation-parts";
import { DEFAULT_SKIN } from "./attachments";
import { readHeader } from "./header";
import type { Premise } from "./premise";
import { readSetup } from "./read-rig";
import type { Rig, Skin } from "./rig";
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
	const holdsEdit = ({ node }: { readonly node: JsonNode }): boolean => isAround(node, edit);
	if (rig.animations.all.some(holdsEdit)) return inOneEntry((section) => withEditedAnimation(rig, section));
	const skin = rig.skins.all.find(holdsEdit);
	return skin ? inOneEntry(skinUpdate(edit, skin, rig)) : listUpdate(rig);
}

/** The same rig after an edit to a section of an animation. All else keeps its identity, and so what is cached on it. */
export function withEditedAnimation(rig: Rig, section: JsonNode): Rig {
	const [, node = section] = ancestry(section);
	const animations = rig.animations.map((old) =>
		old.name === node.name ? { name: old.name, node, parts: partsAfterEdit(old.parts, section, rig.version) } : old,
	);
	return { ...rig, animations };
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
		const skins = names.length > 0 ? rig.skins.renamed(old, skin) : rig.skins.map((it) => (it === old ? skin : it));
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
