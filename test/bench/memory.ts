import { RigDocument } from "../../core/document/rig-document";
import { placesInKeys, startWork } from "./start-work";

/** What the server keeps beyond the text after each stage of some work on one rig, in sizes of the file. */
export async function memoryRow(file) {
	const work = await startWork(file);
	const { rig } = new RigDocument(file.text);
	const keys = placesInKeys(rig, 100);
	const bones = rig.bones.all.slice(0, 3).map(({ node }) => [node.start + 1, keys[0][1]]);
	const stages = {
		"looking at 100 timelines": [work.lookAt, keys],
		"typing in 50 timelines": [work.typeTwiceAt, keys.slice(0, 50)],
		"in 50 more": [work.typeTwiceAt, keys.slice(50)],
		"in 3 bones": [work.typeTwiceAt, bones],
	};
	const memory = async () => (await work.bytesBeyondText()) / file.text.length;
	await work.open();
	const row = { opened: await memory() };
	for (const [name, [act, places]] of Object.entries(stages)) {
		for (const place of places) await act(place);
		row[name] = await memory();
	}
	work.stop();
	return row;
}
