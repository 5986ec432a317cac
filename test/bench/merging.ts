import { applyIntents, formatText, mergeRigs } from "../../core";
import { handEdited } from "../support/hand-edited";
import { newExport } from "../support/new-export";
import { bestTimes } from "./measure";

/** A whole merge from three texts, with its checks, in multiples of JSON.parse's time on the base. */
export async function mergingRow({ text: base }) {
	const edited = (intent) => applyIntents(base, [intent]).text;
	const { animations, bones } = JSON.parse(base);
	const retimed = edited({ kind: "retime", animation: Object.keys(animations).at(-1), scale: 2 });
	// The helpers write a number on each line, which would make the sides nearly twice the base's size.
	const asExported = (text) => (base.includes("\n") ? formatText(text).text : text);
	const exported = asExported(newExport(base, 1).text);
	const merge = (ours, theirs) => () => {
		const { refusal, conflicts } = mergeRigs({ base, ours, theirs });
		if (refusal || conflicts.length > 0) throw new Error(refusal ?? conflicts[0].message);
	};
	const { parse, ...merges } = await bestTimes(
		{
			parse: () => JSON.parse(base),
			"two edits": merge(
				retimed,
				edited({ kind: "insertBone", name: "new", parent: bones[0].name, child: bones[1].name }),
			),
			"an edit and a new export": merge(retimed, exported),
			"edits everywhere and a new export": merge(asExported(handEdited(base, 1)), exported),
		},
		2,
	);
	return Object.fromEntries(Object.entries(merges).map(([name, time]) => [name, time / parse]));
}
