import { MemoHolder } from "../base/memoised";
import { CONSTRAINT } from "../format/table/constraints";
import { SKELETON } from "../format/table/skeleton";
import { CONSTRAINT_KINDS } from "../format/types";
import type { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { type FormatVersion, NEWEST_VERSION } from "../protocol/version";
import { partsOf } from "./animation-parts";
import { Declarations, type Declared, isReadable } from "./declarations";
import { readHeader } from "./header";
import { readSkin } from "./read-skin";
import type { Bone, Constraint, Origin, Rig, Skin, Slot } from "./rig";

/** With `format`, it is read as that, whatever its header says. */
export function readRig(json: JsonDocument, origin: Origin = {}, format?: FormatVersion): Rig {
	const { root } = json;
	const header = format ? { ...readHeader(root), formats: [format] } : readHeader(root);
	const version = header.formats.at(-1) ?? NEWEST_VERSION;
	return {
		json,
		header,
		origin,
		version,
		outline: new MemoHolder(),
		imageNaming: new MemoHolder(),
		upsetPremises: [],
		reshapings: new Map(),
		...readSetup(root, version),
		skins: readSkins(root, version),
		animations: readAnimations(root, version),
	};
}

/** Those of `old` that were not scanned again, and still have their index, are taken as they are. */
export function readSkins(root: JsonNode, version: FormatVersion, old?: Rig["skins"]): Rig["skins"] {
	return readList<Skin>(root, "skins", version, (declared, earlier) => {
		const former = old?.all[earlier.all.length];
		return former?.node.is(declared.node) ? former : readSkin(declared, version);
	});
}

/** Those of `old` that were not scanned again are taken as they are. */
export function readAnimations(root: JsonNode, version: FormatVersion, old?: Rig["animations"]): Rig["animations"] {
	return readMap(root, "animations", version, ({ name, node }) => {
		const former = old?.get(name);
		return former?.node.is(node) ? former : { name, node, parts: partsOf(node, version) };
	});
}

/** All of the setup but the skins, which are most of its text. */
export function readSetup(
	root: JsonNode,
	version: FormatVersion,
): Pick<Rig, "bones" | "slots" | "constraints" | "constraintsByKind" | "events"> {
	// No spread here: V8 would give every bone and slot a shape of its own, which slows all that reads them.
	const bones = readList<Bone>(root, "bones", version, ({ name, node }, earlier) => ({
		name,
		node,
		index: earlier.all.length,
		parent: earlier.get(node.member("parent")?.string),
		skinOnly: isSkinOnly(node),
	}));
	const slots = readList<Slot>(root, "slots", version, ({ name, node }, earlier) => ({
		name,
		node,
		index: earlier.all.length,
		bone: bones.get(node.member("bone")?.string),
		hasDark: (node.member("dark")?.kind ?? "null") !== "null",
	}));
	const events = readMap(root, "events", version, (declared) => declared);
	return { bones, slots, ...readConstraints(root, version), events };
}

function readList<T extends Declared>(
	root: JsonNode,
	section: string,
	version: FormatVersion,
	read: (declared: Declared, earlier: Declarations<T>) => T,
): Declarations<T> {
	const declarations = new Declarations<T>();
	declarations.complete = isReadable(root, section, "array", SKELETON, version);
	for (const node of root.member(section)?.items() ?? []) {
		const name = nameIn(node);
		declarations.add(read({ name: name ?? "", node }, declarations), name !== undefined);
	}
	return declarations;
}

function readMap<T extends Declared>(
	root: JsonNode,
	section: string,
	version: FormatVersion,
	read: (declared: Declared) => T,
): Declarations<T> {
	const declarations = new Declarations<T>();
	declarations.complete = isReadable(root, section, "object", SKELETON, version);
	for (const node of root.member(section)?.members() ?? []) declarations.add(read({ name: node.name, node }));
	return declarations;
}

function readConstraints(root: JsonNode, version: FormatVersion): Pick<Rig, "constraints" | "constraintsByKind"> {
	const constraints: Constraint[] = [];
	const constraintsByKind: Rig["constraintsByKind"] = {
		ik: new Declarations(),
		transform: new Declarations(),
		path: new Declarations(),
		physics: new Declarations(),
		slider: new Declarations(),
	};
	let complete = true;
	for (const section of [...CONSTRAINT_KINDS, "constraints"]) {
		const isOwn = SKELETON.fields[version].has(section);
		complete &&= isOwn ? isReadable(root, section, "array", SKELETON, version) : !root.member(section);
		for (const node of (isOwn && root.member(section)?.items()) || []) {
			const type = section === "constraints" ? CONSTRAINT.variantOf(node) : section;
			const kind = CONSTRAINT_KINDS.find((known) => known === type);
			const name = nameIn(node);
			complete &&= kind !== undefined;
			if (!kind) continue;
			const constraint = { name: name ?? "", node, kind, skinOnly: isSkinOnly(node) };
			constraints.push(constraint);
			constraintsByKind[kind].add(constraint, name !== undefined);
		}
	}
	for (const declarations of Object.values(constraintsByKind)) declarations.complete &&= complete;
	return { constraints: constraints.sort((a, b) => a.node.start - b.node.start), constraintsByKind };
}

function nameIn(node: JsonNode): string | undefined {
	return node.member("name")?.string || undefined;
}

function isSkinOnly(node: JsonNode): boolean {
	return node.member("skin")?.boolean === true;
}
