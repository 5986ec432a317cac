import { printable, quote } from "../base/wording";
import type { RigDocument } from "../document/rig-document";
import type { Refusal } from "../protocol/intents";
import { NEWEST_VERSION, OLDEST_VERSION } from "../protocol/version";
import { fixFirst } from "../refactor/broken-at";
import { shearsThatDependOnForm } from "../refactor/upgrade/shear-mixes";
import { isUnsupported } from "../rig/header";
import type { Rig } from "../rig/rig";
import { checkRig } from "../rules/check-rig";
import { formatOfEditor, isEditorVersion } from "../sniff/binary-version";
import { ByteWriter } from "./byte-writer";
import { EDITIONS } from "./editions";
import { JsonSource, type Loss } from "./json-source";
import { skeleton } from "./layout/skeleton";
import { arrangeStrings } from "./layout/string-table";
import { Transcoder } from "./transcoder";
import { Misfit } from "./wire";

export interface Encoded {
	readonly bytes: Uint8Array;
	readonly losses: readonly Loss[];
}

/** A rig as a binary of its own version. One with an error is refused, whatever the user's config lets pass. */
export function encodeDocument(document: RigDocument): Encoded | Refusal {
	const { rig } = document;
	const { basis, stated } = rig.header;
	if (isUnsupported(rig.header)) {
		const known = `Rigscope writes binaries of ${OLDEST_VERSION} to ${NEWEST_VERSION}`;
		return { refusal: `This rig is from Spine ${stated}; ${known}.${basis === "too-old" ? " Upgrade it first." : ""}` };
	}
	const { problems } = checkRig(document, { fixes: false, motion: "judged" });
	const error = problems.find(({ severity }) => severity === "error");
	if (error) return fixFirst(rig, error, error.message);

	// The start of a binary depends on the rest: on which strings it shares, and on whether it has data for the editor.
	const trial = write(rig, [], true);
	if ("refusal" in trial) return trial;
	const written = write(rig, arrangeStrings(rig.json.root, [...trial.io.usedStrings]), trial.io.foundNonessential);
	if ("refusal" in written) return written;
	const playedOtherwise = rig.origin.isBinary ? [] : shearsThatDependOnForm(rig);
	return { bytes: written.writer.written(), losses: [...written.source.losses(), ...playedOtherwise] };
}

interface Written {
	readonly io: Transcoder;
	readonly writer: ByteWriter;
	readonly source: JsonSource;
}

function write(rig: Rig, strings: readonly string[], nonessential: boolean): Written | Refusal {
	const edition = EDITIONS[rig.version];
	// A rig that was a binary loses nothing by staying one.
	const source = new JsonSource(rig.json.root, edition.readsOnlyAscii && !rig.origin.isBinary);
	const writer = new ByteWriter();
	const io = new Transcoder(edition, writer, source, undefined);
	io.nonessential = nonessential;
	for (const string of strings) io.strings.add(string);
	try {
		skeleton(io, editorVersion(rig, source));
		return { io, writer, source };
	} catch (error) {
		if (!(error instanceof Misfit)) throw error;
		return { refusal: `A binary cannot hold ${printable(source.place?.pointer || "this rig")}: ${error.message}.` };
	}
}

/** Nothing but its version tells a binary's layout. */
function editorVersion({ header: { versionNode }, version }: Rig, source: JsonSource): string {
	const stated = versionNode?.string ?? versionNode?.text ?? "";
	if (isEditorVersion(stated) && formatOfEditor(stated) === version) return stated;
	const found = versionNode ? `not as ${quote(stated)}` : "which is the version that its content fits";
	source.lose(`A binary must name its format, so it is written as ${version}, ${found}.`, versionNode);
	return version;
}
