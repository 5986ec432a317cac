import { RigDocument } from "../../core/document/rig-document";
import { nameSpanOf } from "../../core/features/symbols/occurrence";
import { occurrencesOfKind } from "../../core/features/symbols/symbol-index";
import { placesInKeys, spreadOver, startWork } from "./start-work";

/** What the server keeps beyond the text after each stage of some work on one rig, in sizes of the file. */
export async function memoryRow(file) {
	const work = await startWork(file);
	const { rig } = new RigDocument(file.text);
	const keys = placesInKeys(rig, 100);
	const withPreview = (at) => [at, keys[0][1]];
	const bones = rig.bones.all.slice(0, 3).map(({ node }) => withPreview(node.start + 1));
	const stages = {
		"looking at 100 timelines": [work.lookAt, keys],
		"at names": [work.lookAt, namesOfEachKind(rig).map(withPreview)],
		"at vertices": [work.lookAt, verticesOfMeshes(rig).map(withPreview)],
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

function namesOfEachKind(rig) {
	return ["bone", "slot", "skin", "attachment", "ik", "transform", "path", "event", "animation"].flatMap((kind) =>
		spreadOver(occurrencesOfKind(rig, kind), 5).map((occurrence) => nameSpanOf(occurrence).start),
	);
}

/** The middle number of each mesh of the first skins. Find All References there reads all the mesh's deform keys. */
function verticesOfMeshes(rig) {
	const lists = rig.skins.all.flatMap((skin) =>
		skin.attachmentList.flatMap(({ node }) => node.member("vertices") ?? []),
	);
	return lists.slice(0, 50).map((list) => list.item(list.length >> 1).start);
}
