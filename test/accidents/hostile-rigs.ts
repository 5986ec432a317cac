import { FLAG, FLAG_DEFORM, POLE_TIMELINES, SPARK, SPARK_KEYS } from "../../core/rules/example-places";
import { smallRig, smallRigWith } from "../support/small-rig";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** Longer than the stack is deep. */
const chain = many(20_000, (index) => ({
	name: `link${index}`,
	parent: index === 0 ? "root" : `link${index - 1}`,
	x: 1,
}));
const MANY = 10_000;

/**
 * What no editor exports and some script will. Each has the problem that `check` must find, if any, and whether
 * something is left to pose.
 */
export const HOSTILE_RIGS = {
	"a million brackets": {
		text: () => smallRigWith({ "/animations/wave": "[".repeat(1e6) }),
		code: "syntax-error",
		poses: false,
	},
	"a million closers": {
		text: () => smallRigWith({ "/animations/wave": "]".repeat(1e6) }),
		code: "syntax-error",
		poses: false,
	},
	"10,000 errors": {
		text: () => smallRigWith({ [FLAG_DEFORM]: many(MANY, (time) => ({ time, offset: 9, vertices: ["1"] })) }),
		code: "wrong-type",
		poses: true,
	},
	"10,000 keys out of order": {
		text: () =>
			smallRigWith({ [`${POLE_TIMELINES}/rotate`]: many(MANY, (index) => ({ time: MANY - index, vaule: 1 })) }),
		code: "keys-out-of-order",
		poses: true,
	},
	"10,000 unknown names": {
		text: () =>
			smallRigWith({
				"/bones": [...smallRig().bones, ...chain.slice(0, MANY).map(({ name }) => ({ name, parent: "root" }))],
				"/animations/wave/bones": Object.fromEntries(many(MANY, (index) => [`lynx${index}`, { rotate: [{}] }])),
			}),
		code: "unknown-bone",
		poses: true,
	},
	"10,000 unknown fields": {
		text: () =>
			smallRigWith({ "/slots/2": { name: "track", ...Object.fromEntries(many(MANY, (index) => [`f${index}`, 0])) } }),
		code: "missing-field",
		poses: true,
	},
	"10,000 members of one name": {
		text: () => smallRigWith({ "/events": `{ ${many(MANY, () => '"clap": {}')} }` }),
		code: "duplicate-member",
		poses: true,
	},
	"10,000 trailing commas": {
		text: () => smallRigWith({ [`${POLE_TIMELINES}/rotate`]: `[ ${many(MANY, (time) => `{ "time": ${time}, }`)} ]` }),
		code: "trailing-comma",
		poses: true,
	},
	// Fewer, since a runtime takes their square to make a skeleton.
	"5,000 constraints of one order": {
		text: () =>
			smallRigWith({ "/ik": many(5000, (index) => ({ name: `aim${index}`, bones: ["tip"], target: "goal" })) }),
		code: "constraint-never-runs",
		poses: true,
	},
	"a count of 1e9": {
		text: () => smallRigWith({ [`${SPARK}/sequence/count`]: 1e9, [SPARK_KEYS]: [{}] }),
		code: "invalid-sequence",
		poses: true,
	},
	"1e9 digits": {
		text: () => smallRigWith({ [`${SPARK}/sequence/digits`]: 1e9 }),
		code: "invalid-sequence",
		poses: true,
	},
	"a bone count of 1e9": {
		text: () => smallRigWith({ [`${FLAG}/vertices`]: [1e9, 0, 0] }),
		code: "vertices-do-not-fit",
		poses: true,
	},
	"an offset of 1e9": {
		text: () => smallRigWith({ [FLAG_DEFORM]: [{ offset: 1e9, vertices: [1] }] }),
		code: "deform-overflow",
		poses: true,
	},
	"a key at 1e30": {
		text: () => smallRigWith({ [FLAG_DEFORM]: [{}, { time: 1e30 }] }),
		code: "huge-number",
		poses: true,
	},
	"a chain of 20,000 bones": { text: () => smallRigWith({ "/bones": [...smallRig().bones, ...chain] }), poses: true },
	"a cycle of bones": {
		text: () => smallRigWith({ "/bones/1/parent": '"tip"' }),
		code: "parent-declared-later",
		poses: true,
	},
	"a cycle of links": {
		text: () => smallRigWith({ [FLAG]: { type: "linkedmesh", parent: "torn" }, [FLAG_DEFORM]: [{}] }),
		code: "link-source-not-a-mesh",
		poses: true,
	},
	"a truncated file": { text: () => smallRigWith({}).slice(0, 1200), code: "syntax-error", poses: false },
};
