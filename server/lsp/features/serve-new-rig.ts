import type { ServerCapabilities } from "vscode-languageserver";
import { URI, Utils } from "vscode-uri";
import { listed, quote } from "../../../core/base/wording";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { FileError } from "../../files/file-system";
import { pathWithin } from "../../files/paths";
import { FileCache } from "../../project/file-cache";
import { planNewRig } from "../../project/new-rig/plan-new-rig";
import type { Session } from "../session";

export function serveNewRig(session: Session): ServerCapabilities {
	session.onRequest("rigscope/newRig", async ({ source, output, version }) => {
		if (version && !FORMAT_VERSIONS.includes(version))
			return { refusal: `The version must be ${listed(FORMAT_VERSIONS, "or")}.` };
		const options = {
			output: output ? URI.parse(output) : undefined,
			version,
			mayLeave: (folder: URI) => !session.workspaceFolders.some((top) => pathWithin(top, folder) === ""),
		};
		try {
			// The session's own cache would go on watching every folder that was looked in.
			return await planNewRig(URI.parse(source), options, new FileCache(session.files.disk));
		} catch (error) {
			if (!(error instanceof FileError)) throw error;
			return {
				refusal: `No rig was made from ${quote(Utils.basename(error.uri))}: ${error.message.replace(/\.?$/, ".")}`,
			};
		}
	});
	return {};
}
