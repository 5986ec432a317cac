import { fromBase64, toBase64 } from "../../base/base64";
import { INHERIT_MODE } from "../../format/table/building-blocks";
import {
	boolean,
	choice,
	color,
	colorIn,
	float,
	putColor,
	putText,
	reference,
	sharedText,
	text,
	WHITE,
} from "../members";
import type { Transcoder } from "../transcoder";
import { animation } from "./animation";
import { constraints } from "./constraints";
import { events } from "./events";
import { skins } from "./skins";
import { noteStringOrder, stringTable } from "./string-table";

/** A whole binary, in the order of its bytes. */
export function skeleton(io: Transcoder, editorVersion: string): void {
	io.open("skeleton", "object", io.peek("skeleton"));
	const headerPlace = io.place;
	header(io, editorVersion);
	if (io.edition.stringTable) stringTable(io);
	io.close();
	io.list("bones", (index) => bone(io, index));
	io.list("slots", () => slot(io));
	const finishSliders = constraints(io);
	skins(io);
	const eventValues = events(io);
	io.section("animations", "object", () =>
		io.entries(
			(name) => io.required(io.wire.string(name)),
			"object",
			(name) => {
				io.animations.add(name);
				animation(io, eventValues);
				io.sink?.finish();
			},
		),
	);
	finishSliders();
	io.revisit(headerPlace, () => noteStringOrder(io));
}

function header(io: Transcoder, editorVersion: string): void {
	const { edition, wire } = io;
	// spine-csharp needs a `hash` in the JSON, and the Java reader needs a string in the binary.
	const hash = io.source?.text("hash") ?? "";
	putText(io, "hash", edition.numericHash ? numericHash(io, hash) : (wire.string(hash) ?? ""), null);
	io.source?.take("spine");
	putText(io, "spine", wire.string(editorVersion), null);
	for (const name of edition.boundsOrigin ? ["x", "y", "width", "height"] : ["width", "height"]) {
		// No pose depends on the bounds, so those that are no number are passed over.
		const value = wire.float(io.source?.float(name) ?? 0);
		if (Number.isFinite(value) && !Object.is(value, 0)) io.sink?.float(name, value);
	}
	if (edition.physics) float(io, "referenceScale", 100);
	io.nonessential = wire.byte(+io.nonessential) !== 0;
	io.forEditor(() => {
		float(io, "fps", 30);
		for (const name of edition.audio ? ["images", "audio"] : ["images"]) {
			// The Java reader fails on null, so that is written only where the JSON says so.
			const folder = wire.string(io.peek(name) ? (io.source?.text(name) ?? null) : "");
			if (folder === null) io.sink?.literal(name, null);
			else io.sink?.text(name, folder);
		}
	});
}

/** The editor's JSON has the eight bytes in base64, without the padding. */
function numericHash(io: Transcoder, hash: string): string {
	const isEditors = /^[A-Za-z0-9+/]{10}[AEIMQUYcgkosw048]$/.test(hash);
	const bytes = isEditors ? fromBase64(hash) : new Uint8Array(8);
	if (!isEditors && hash !== "") {
		// FNV-1a, so that a hash that changes still does.
		let digest = 0xcbf29ce484222325n;
		for (const character of hash) {
			digest = BigInt.asUintN(64, (digest ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
		}
		new DataView(bytes.buffer).setBigUint64(0, digest);
		io.source?.lose("A binary's hash is eight bytes, so it holds a digest of this one.", io.peek("hash"));
	}
	return toBase64(bytes.map((byte) => io.wire.byte(byte))).slice(0, -1);
}

const BONE_ORDER = [
	...["name", "parent", "length", "rotation", "x", "y", "scaleX", "scaleY", "shearX", "shearY"],
	...["transform", "inherit", "skin", "color", "icon", "iconSize", "iconRotation", "visible"],
];

function bone(io: Transcoder, index: number): void {
	const { edition, bones } = io;
	const name = io.required(text(io, "name"));
	bones.add(name);
	const wanted = io.source?.take("parent")?.string || name;
	// Only the first bone has no parent in a binary. Every reader finds none for a bone that names itself.
	if (index > 0) putText(io, "parent", io.index(bones, wanted), name);
	float(io, "rotation", 0);
	float(io, "x", 0);
	float(io, "y", 0);
	float(io, "scaleX", 1);
	float(io, "scaleY", 1);
	float(io, "shearX", 0);
	float(io, "shearY", 0);
	if (!edition.lengthLast) float(io, "length", 0);
	choice(io, edition.inherit ? "inherit" : "transform", INHERIT_MODE.values, "normal");
	if (edition.lengthLast) float(io, "length", 0);
	if (edition.skinParts) boolean(io, "skin");
	io.forEditor(() => {
		color(io, "color", 0x9b9b9bff);
		if (edition.treeLooks) text(io, "icon");
		if (edition.moreTreeLooks) {
			float(io, "iconSize", 1);
			float(io, "iconRotation", 0);
		}
		if (edition.treeLooks) boolean(io, "visible", true);
	});
	io.sink?.sort(BONE_ORDER);
}

const BLENDS = ["normal", "additive", "multiply", "screen"];
const NO_DARK = -1;

function slot(io: Transcoder): void {
	io.slots.add(io.required(text(io, "name")));
	reference(io, "bone", io.bones);
	color(io, "color", WHITE);
	const wanted = colorIn(io, "dark");
	const dark = io.wire.int(wanted === undefined ? NO_DARK : wanted >>> 8);
	if (dark !== NO_DARK) putColor(io, "dark", dark, 3);
	sharedText(io, "attachment");
	choice(io, "blend", BLENDS, "normal");
	if (io.edition.treeLooks) io.forEditor(() => boolean(io, "visible", true));
}
