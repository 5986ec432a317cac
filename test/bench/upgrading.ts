import { RigDocument } from "../../core/document/rig-document";
import { refactor } from "../../core/refactor/refactor";
import { checkRig } from "../../core/rules/check-rig";
import { grown, minified, sourceRigs } from "./grown-rigs";
import { bestTimes } from "./measure";

/** Real 3.8 exports, grown. None when they are not at hand, since our own sample is newer. */
export function upgradedRigs() {
	return sourceRigs("3.8", ["raptor", "goblins", "vine"])
		.filter(({ text }) => /"spine": ?"3\.8/.test(text))
		.flatMap(({ name, text, atlas }) => [
			{ name: `${name} 2 MB`, atlas, make: () => grown(text, 2) },
			{ name: `${name} 20 MB`, atlas, make: () => grown(text, 20) },
			{ name: `${name} 20 MB minified`, atlas, make: () => grown(minified(text), 20) },
		]);
}

/** The edits for a rig that is open and checked, and the check of what they leave, in multiples of JSON.parse's time. */
export async function upgradingRow({ text }) {
	const document = new RigDocument(text);
	checkRig(document);
	const upgrade = () => {
		const { refusal } = refactor(document.rig, { kind: "upgrade", to: "4.3" });
		if (refusal) throw new Error(refusal);
	};
	const times = await bestTimes({ parse: () => JSON.parse(text), upgrade }, 3);
	return { "P, ms": times.parse, "upgrade, ms": times.upgrade, upgrade: times.upgrade / times.parse };
}
