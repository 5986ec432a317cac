import type { ServerCapabilities } from "vscode-languageserver";
import { mergeRigs, type Origin } from "../../../core";
import { fromBase64 } from "../../../core/base/base64";
import { MERGE_LABELS, SOURCES, type Source } from "../../../core/protocol/merge";
import { decodeRig } from "../../files/decode-rig";
import { refuseTooLarge } from "../../files/memory-limit";
import { whyNoSkeleton } from "../../project/why-no-skeleton";
import type { Session } from "../session";

export function serveMerge(session: Session): ServerCapabilities {
	session.onRequest("rigscope/merge", ({ labels = MERGE_LABELS, settle, prefer, ...contents }) => {
		const texts = { base: "", ours: "", theirs: "" };
		const origins: Record<Source, Origin> = { base: {}, ours: {}, theirs: {} };
		for (const source of SOURCES) {
			const content = contents[source];
			const read =
				"text" in content ? { ...content, encoding: "utf-8", isBinary: false } : decodeRig(fromBase64(content.base64));
			if ("refusal" in read) return { refusal: `${labels[source]}: ${read.refusal}` };
			const tooLarge = refuseTooLarge("merge", read.text.length, labels[source]);
			if (tooLarge) return tooLarge;
			const isGarbled = read.encoding === "not-utf-8" || read.encoding === "wide";
			const reason = isGarbled ? "is not valid UTF-8 or UTF-16" : whyNoSkeleton(read.text);
			if (reason && (source !== "base" || read.text !== "")) return { refusal: `${labels[source]} ${reason}.` };
			texts[source] = read.text;
			origins[source] = read;
		}
		return mergeRigs(texts, { labels, origins, settle, prefer });
	});
	return {};
}
