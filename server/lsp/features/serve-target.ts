import type { ServerCapabilities } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { applyEdits, editConfig } from "../../../core";
import { toBase64 } from "../../../core/base/base64";
import { hasNeighbours, keyOf } from "../../files/paths";
import { decodeText } from "../../files/text-file";
import { findSurroundings } from "../../project/find-surroundings";
import { newConfigFor } from "../config-actions";
import type { Session } from "../session";

/** The requests behind the status bar: what a rig is checked for, and how to change that. */
export function serveTarget(session: Session): ServerCapabilities {
	session.onRequest("rigscope/target", async ({ uri }) => {
		const open = session.document(uri);
		const rig = open?.rig;
		if (!open || !rig) return null;
		const { runtime, engines, configFile } = await findSurroundings(open.file, rig, session.files);
		return {
			version: rig.version,
			...(rig.statedVersion !== rig.version && { stated: rig.statedVersion }),
			runtime: runtime?.version ?? null,
			engines: engines.named ?? [],
			project: engines.project ?? null,
			config: hasNeighbours(open.file) ? keyOf(configFile?.uri ?? newConfigFor(open.file, session)) : null,
		};
	});
	session.onRequest("rigscope/editConfig", async ({ uri, ...change }) => {
		const bytes = await session.files.disk.read(URI.parse(uri));
		const { text, encoding } = decodeText(bytes ?? new Uint8Array());
		if (encoding !== "utf-8" && encoding !== "utf-8-bom") return { refusal: "Save the config as UTF-8 first." };
		const before = text.trim() === "" ? "{ }\n" : text;
		const result = editConfig(before, change);
		if ("refusal" in result) return result;
		const mark = encoding === "utf-8-bom" ? "\uFEFF" : "";
		return { base64: toBase64(new TextEncoder().encode(mark + applyEdits(before, result.edits))) };
	});
	return {};
}
