import { FLAG_DEFORM, POLE_TIMELINES, SAIL_DEFORM, SPARK_KEYS } from "../../core/rules/example-places";
import { smallRigWith } from "../support/small-rig";

const FPS = 60;

const timeOf = (frame) => Number((frame / FPS).toFixed(4));
const wave = (frame, size = 20) => Number((size * Math.sin(frame / 9)).toFixed(2));
const everyTenth = (frame, odd, usual) => (frame % 10 === 5 ? odd : usual);

/** A curve to the next key, for one channel. */
function ease(frame, from, to) {
	return [timeOf(frame + 0.3), from, timeOf(frame + 0.7), to];
}

const rotation = (frame) => ({ value: wave(frame), curve: ease(frame, wave(frame), wave(frame + 1)) });
const move = (frame) => ({ x: wave(frame), y: wave(frame + 4) });
const deform = (frame) => ({ offset: 2, vertices: [wave(frame, 4), 9, wave(frame, 4), 8] });
const sequence = (frame) => ({ mode: "loop", index: frame % 4, delay: 0.01 });
const color = (frame) => `ffffff${(128 + (frame % 128)).toString(16)}`;

const ROTATE = `${POLE_TIMELINES}/rotate`;
const TRANSLATE = "/animations/wave/bones/goal/translate";
const ATTACHMENT = "/animations/wave/slots/cloth/attachment";
const RGBA = "/animations/wave/slots/cloth/rgba";

/** Where each timeline goes, and its key at a frame. */
const TIMELINES = {
	rotate: [ROTATE, rotation],
	translate: [TRANSLATE, move],
	deform: [FLAG_DEFORM, deform],
	"weighted deform": [SAIL_DEFORM, (frame) => ({ offset: 2, vertices: [wave(frame, 4), 9, wave(frame, 4), 9] })],
	sequence: [SPARK_KEYS, sequence],
	attachment: [ATTACHMENT, (frame) => ({ name: frame % 2 ? "sail" : "flag" })],
	rgba: [RGBA, (frame) => ({ color: color(frame) })],
	IK: ["/animations/wave/ik/aim", (frame) => ({ mix: 0.5 + wave(frame, 0.4) })],
	"draw order": ["/animations/wave/drawOrder", (frame) => ({ offsets: [{ slot: "cloth", offset: 1 + (frame % 2) }] })],
	events: ["/animations/wave/events", () => ({ name: "clap" })],
};

/** A script makes its mistake in key after key. */
const FAULTY_TIMELINES = {
	"rotations off by a turn": [ROTATE, (frame) => ({ value: wave(frame) + everyTenth(frame, 360, 0) })],
	"handles left behind": [ROTATE, (frame) => ({ ...rotation(frame), curve: rotation(0).curve })],
	"keys of 3.8": [ROTATE, (frame) => ({ angle: wave(frame), curve: 0.25, c3: 0.75 })],
	"keys out of order": [TRANSLATE, (frame) => ({ ...move(frame), time: timeOf(everyTenth(frame, 1, frame)) })],
	"moves too large": [TRANSLATE, (frame) => ({ ...move(frame), x: everyTenth(frame, 1234, wave(frame)) })],
	"deforms that overflow": [FLAG_DEFORM, (frame) => ({ ...deform(frame), offset: 6 })],
	"deforms too large": [
		FLAG_DEFORM,
		(frame) => everyTenth(frame, { offset: 2, vertices: [4.5, 925, 4.5, 8] }, deform(frame)),
	],
	"delays in frames a second": [SPARK_KEYS, (frame) => ({ ...sequence(frame), delay: 30 })],
	"unknown attachments": [ATTACHMENT, (frame) => ({ name: `flag${frame}` })],
	"colours with a hash": [RGBA, (frame) => ({ color: `#${color(frame)}` })],
	"holes in the draw order": ["/animations/wave/drawOrder", () => ({ offsets: [{ slot: "cloth", offset: 3 }] })],
};

/** The small rig with one timeline of many keys. A faulty one also has an error elsewhere, which some checks ask about. */
export const LONG_RIGS = Object.entries({ ...TIMELINES, ...FAULTY_TIMELINES }).map(([name, [place, keyAt]]) => ({
	name,
	make(count) {
		const keys = Array.from({ length: count }, (_, frame) => ({ time: timeOf(frame), ...keyAt(frame) }));
		delete keys.at(-1).curve;
		return smallRigWith({ ...(name in FAULTY_TIMELINES && { "/slots/2/attachment": '"nothing"' }), [place]: keys });
	},
}));
