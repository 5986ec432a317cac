import type { ServerCapabilities } from "vscode-languageserver";
import { fromBase64, toBase64 } from "../../../core/base/base64";
import { decodeBinary } from "../../files/decode-rig";
import { encodeRig } from "../../files/encode-rig";
import type { Session } from "../session";

/** The requests with which an editor shows a binary skeleton as JSON, and saves it again. */
export function serveBinaries(session: Session): ServerCapabilities {
	session.onRequest("rigscope/decode", ({ base64 }) => {
		const decoded = decodeBinary(fromBase64(base64));
		return "refusal" in decoded ? { refusal: decoded.refusal } : { text: decoded.text };
	});
	session.onRequest("rigscope/encode", ({ text, replaces }) => {
		const encoded = encodeRig(text, { isBinary: true }, replaces === undefined ? undefined : fromBase64(replaces));
		return "refusal" in encoded ? encoded : { base64: toBase64(encoded.bytes), losses: encoded.losses };
	});
	return {};
}
