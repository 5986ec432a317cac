import { RigDocument } from "../../core/document/rig-document";
import { allAttachments } from "../../core/rig/attachments";
import { applyEdits } from "../../core/text/apply-edits";
import { placesInKeys, startWork } from "./start-work";

const WEIGHED_ROUNDS = [20, 40, 80];
/** It goes just inside the brace of another key. */
const LATE_KEY = '"time": 9 }, {';

/** The MB that the server keeps as a few places are edited in turn. Each edit replaces a part, which must then be let go. */
export async function longSessionRow({ text: clean, path }) {
	// Keys out of order have a fix, which holds on to the rig in which they were found.
	const slips = placesInKeys(new RigDocument(clean).rig, 3).map(([at]) => ({ start: at, end: at, text: LATE_KEY }));
	const text = applyEdits(clean, slips);
	const { rig } = new RigDocument(text);
	const keys = placesInKeys(rig, 3);
	const inSetup = [rig.bones.all[1], allAttachments(rig).find(({ kind }) => kind === "mesh")];
	const places = [...keys, ...inSetup.map(({ node }) => [node.start + 1, keys[0][1]])];
	const work = await startWork({ text, path });
	await work.open();
	const row = {};
	for (let round = 1; round <= WEIGHED_ROUNDS.at(-1); round++) {
		for (const place of places) {
			await work.typeTwiceAt(place);
			await work.lookAt(place);
		}
		if (WEIGHED_ROUNDS.includes(round)) row[`after ${round}`] = (await work.bytesBeyondText()) / 1e6;
	}
	work.stop();
	return row;
}
