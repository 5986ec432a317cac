import { RigDocument } from "../../core/document/rig-document";
import { buildScene } from "../../core/preview/scene";
import { previewEdits, refactor } from "../../core/refactor/refactor";
import { addressOf, allAttachments } from "../../core/rig/attachments";
import { checkRig } from "../../core/rules/check-rig";
import { bestTimes, medianTime } from "./measure";

/** Edits to a rig that is open and checked, in multiples of JSON.parse's time. */
export async function refactoringRow({ text }) {
	const document = new RigDocument(text);
	checkRig(document);
	const { rig } = document;
	const [{ name: animation }] = rig.animations.all.slice(0, 5).sort((a, b) => b.node.text.length - a.node.text.length);
	const mesh = addressOf(allAttachments(rig).find(({ kind }) => kind === "mesh"));
	const bones = rig.bones.all.map(({ name }) => name);
	const drag = {
		kind: "dragVertices",
		at: { animation, time: 0.21 },
		attachment: mesh,
		vertices: [0],
		by: { x: 3, y: 4 },
		pose: bones.map(() => ({ a: 1, b: 0, c: 0, d: 1 })),
	};
	const edit = (intent) => () => {
		const { refusal } = refactor(rig, intent);
		if (refusal) throw new Error(refusal);
	};
	const { parse, ...edits } = await bestTimes(
		{
			parse: () => JSON.parse(text),
			retime: edit({ kind: "retime", animation, scale: 2 }),
			reverse: edit({ kind: "reverseAnimation", animation }),
			mirror: edit({ kind: "mirrorAnimation", animation }),
			"add a vertex": edit({ kind: "addVertex", mesh, between: [0, 1] }),
			"insert a bone": edit({ kind: "insertBone", name: "new", parent: bones[0], child: bones[1] }),
			"delete a bone": edit({ kind: "delete", part: { kind: "bone", name: bones[Math.floor(bones.length * 0.7)] } }),
			"upgrade to 4.3": edit({ kind: "upgrade", to: "4.3" }),
		},
		2,
	);
	const selection = { skins: [mesh.skin], animations: [animation], timelines: true };
	const step = await medianTime(
		() => buildScene(document, selection, previewEdits(rig, 1, { version: 1, intent: drag })),
		7,
	);
	return Object.fromEntries(
		Object.entries({ "drag step": step, ...edits }).map(([name, time]) => [name, time / parse]),
	);
}
