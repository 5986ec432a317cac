import { getLanguageService, TextDocument } from "vscode-json-languageservice";
import { parseAtlas } from "../../core/atlas/parse-atlas";
import { RigDocument } from "../../core/document/rig-document";
import { checkRig } from "../../core/rules/check-rig";
import { loadOfficially } from "../fixtures/play-officially";
import { bestTimes, bytesKept } from "./measure";

/** A full analysis with every rule and the atlas, beside its peers, in multiples of JSON.parse's time. */
export async function analysisRow({ text, atlas }) {
	const art = { kind: "atlas", fileName: "rig.atlas", atlas: parseAtlas(atlas), images: new Map() };
	const analyse = () => {
		const document = new RigDocument(text);
		const { problems } = checkRig(document, { art });
		const fault = problems.find(({ severity }) => severity !== "hint");
		if (fault) throw new Error(`The grown rig has a problem: ${fault.message}`);
		return document;
	};
	const service = getLanguageService({});
	const document = TextDocument.create("rig.json", "json", 1, text);
	// A small file gets more rounds, so that V8 has warmed up as far as for a large one. The command line is timed cold.
	const ours = await bestTimes({ parse: () => JSON.parse(text), analyse }, Math.max(5, Math.round(5e7 / text.length)));
	const peers = await bestTimes(
		{
			service: () => service.doValidation(document, service.parseJSONDocument(document)),
			loader: () => loadOfficially("4.2", text, atlas, (rig) => rig),
		},
		2,
	);
	return {
		"P, ms": ours.parse,
		Rigscope: ours.analyse / ours.parse,
		"JSON service": peers.service / ours.parse,
		"official loader": peers.loader / ours.parse,
		"memory, Rigscope": bytesKept(analyse) / text.length,
		"memory, JSON service": bytesKept(() => service.parseJSONDocument(document)) / text.length,
	};
}
