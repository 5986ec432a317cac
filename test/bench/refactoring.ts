import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { refactor } from "../../core/refactor/refactor";
import { addressOf, allAttachments } from "../../core/rig/attachments";
import { attachmentAddressOf, timelinesOf } from "../../core/rig/timelines";
import { checkRig } from "../../core/rules/check-rig";
import { bestTimes, medianTime } from "./measure";
import { startPicture } from "./picture";
import { startServer } from "./start-server";

/** Edits to a rig that is open and checked, in multiples of JSON.parse's time. */
export async function refactoringRow({ text, path }) {
	const document = new RigDocument(text);
	checkRig(document);
	const { rig } = document;
	const [{ name: animation }] = rig.animations.all.slice(0, 5).sort((a, b) => b.node.text.length - a.node.text.length);
	const mesh = addressOf(allAttachments(rig).find(({ kind }) => kind === "mesh"));
	const bones = rig.bones.all.map(({ name }) => name);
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
	const server = await startServer(pathToFileURL(path).href, text);
	const show = await startPicture(server, animation);
	const steps = {};
	for (const [name, drag] of Object.entries(dragsIn(rig, animation, mesh))) {
		steps[name] = await medianTime(async (turn) => {
			if (!(await show({ version: 1, intent: drag(turn + 1) }))) throw new Error(`The ${name} changed nothing.`);
		});
	}
	server.stop();
	return Object.fromEntries(Object.entries({ ...steps, ...edits }).map(([name, time]) => [name, time / parse]));
}

/** Each drag goes into the longest timeline of its kind, and gives its intent for a distance. */
function dragsIn(rig, animation, anyMesh) {
	const timelines = timelinesOf(rig, rig.animations.get(animation)).sort((a, b) => b.keys.length - a.keys.length);
	const [deform, rotate] = ["deform", "rotate"].map((name) => timelines.find(({ kind }) => kind.name === name));
	const shared = { at: { animation, time: 0.21 }, pose: rig.bones.all.map(() => ({ a: 1, b: 0, c: 0, d: 1 })) };
	const attachment = deform ? attachmentAddressOf(deform) : anyMesh;
	return {
		"drag step, vertex": (x) => ({ kind: "dragVertices", ...shared, attachment, vertices: [0], by: { x, y: 4 } }),
		"drag step, bone": (degrees) => ({
			kind: "dragBone",
			...shared,
			bone: rotate.target[0],
			change: { rotate: degrees },
		}),
	};
}
