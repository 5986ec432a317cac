import { loadPoser } from "../../runtime/load-poser";
import type { Poser } from "../../runtime/poser";
import { loadRig } from "../../webview/state/loaded-rig";
import { SceneRelay } from "../../webview/state/scene-relay";

/**
 * The preview's way from the server to a Frame, with each copy that the product makes: the LSP message, the JSON that
 * VS Code passes to a webview, and the clones to and from the worker. The result shows the text as it is now, or a
 * trial edit, and tells whether any of the animation had to be sent.
 */
export async function startPicture(server, animation) {
	let poser: Poser;
	const worker = { call: async (method, ...args) => structuredClone(poser[method](...structuredClone(args))) };
	const workerFor = async (version) => {
		poser ??= await loadPoser(version);
		return worker;
	};
	const relay = new SceneRelay();
	let answer = null;
	const call = async (method, params) => {
		answer = JSON.parse(JSON.stringify(await server.request(`rigscope/${method}`, params)));
		return answer;
	};
	const show = async (trial) => {
		const selection = { skins: [], animations: [animation], timelines: true, orLastGood: true, trial };
		await loadRig({ call }, selection, workerFor, relay);
		for (const method of ["duration", "events", "pages", "artFit"]) await worker.call(method, animation);
		await worker.call("pose", { animation, time: 0.5, skins: [] });
		return answer.difference.animations[0].pieces.some((entry) => !Array.isArray(entry));
	};
	await show();
	return show;
}
