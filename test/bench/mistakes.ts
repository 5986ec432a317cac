import { pathToFileURL } from "node:url";
import { RigDocument } from "../../core/document/rig-document";
import { checkRig } from "../../core/rules/check-rig";
import { grown, sourceRigs, withOneLongAnimation } from "./grown-rigs";
import { bestTimes, medianTime } from "./measure";
import { startPicture } from "./picture";
import { startServer } from "./start-server";
import { startWork } from "./start-work";

/** What a script might get wrong in every key, as a replacement in the text of the animations. */
const MISTAKES = {
	"an extra field": [/"time":/g, '"frame": 1, "time":'],
	"times in quotes": [/"time": ?([\d.]+)/g, '"time": "$1"'],
	"angles of 3.8": [/"value":/g, '"angle":'],
	"curves in fractions": [/"curve": ?\[[^\]]*\]/g, '"curve": [0.25, 0, 0.75, 1]'],
	"times in milliseconds": [/"time": ?([\d.]+)/g, (_, time) => `"time": ${Math.round(time * 1000)}`],
};

export function mistakenRigs() {
	const [{ name, text, atlas }] = sourceRigs();
	const sizes = {
		[`${name} 20 MB`]: () => grown(text, 20),
		"one 10 MB animation": () => withOneLongAnimation(text, 10),
	};
	return Object.entries(sizes).flatMap(([size, make]) =>
		Object.entries(MISTAKES).map(([mistake, [right, wrong]]) => ({
			name: `${size}, ${mistake}`,
			atlas,
			make: () => make().replace(/"animations":.*/s, (animations) => animations.replace(right, wrong)),
		})),
	);
}

/** Typing in a rig that has far more problems than are told, in multiples of JSON.parse's time. */
export async function mistakesRow({ text, path }) {
	const { parse } = await bestTimes({ parse: () => JSON.parse(text) }, 3);
	const document = new RigDocument(text);
	const { problems, omitted } = checkRig(document, { fixes: false });
	const { bones, animations } = document.rig;
	const [animation] = animations.all.slice(0, 5).sort((a, b) => b.node.text.length - a.node.text.length);
	const server = await startServer(pathToFileURL(path).href, text);
	const typingAfter = async (position, then) => {
		const digit = position + text.slice(position).search(/(?<="x": ?-?\d+\.)\d/);
		const range = { start: document.source.positionAt(digit), end: document.source.positionAt(digit + 1) };
		const keystroke = (turn) => server.type(range, String(1 + (turn % 9))).then(then);
		return (await medianTime(keystroke, 9)) / parse;
	};
	const middle = (animation.node.start + animation.node.end) >> 1;
	const [inAnimation, inBone] = [await typingAfter(middle), await typingAfter(bones.all[1].node.start)];
	const show = await startPicture(server, animation.name);
	const picture = await typingAfter(middle, () => show());
	server.stop();
	return {
		problems: (problems.length + omitted).toLocaleString("en"),
		"P, ms": parse,
		"keystroke in an animation": inAnimation,
		"in a bone": inBone,
		"errors and picture": picture,
		memory: await memoryOf({ text, path }),
	};
}

async function memoryOf(file) {
	const work = await startWork(file);
	await work.open();
	const bytes = await work.bytesBeyondText();
	work.stop();
	return bytes / file.text.length;
}
