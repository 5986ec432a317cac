import { quote } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import type { Motion } from "../../motion/motion";
import type { NotANumber } from "../../protocol/played";
import { valueAt } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { constraintNode, keysAround, momentOf, timelinesOfDrivers } from "./blame";

export const playsNaN: Rule = {
	code: "plays-nan",
	severity: "error",
	effect: "misplays",
	what: "A bone, or a slot under clipping, becomes NaN in the official runtime. The usual cause is a scale of 0, in a key or in the setup pose, that a constraint divides by.",
	why: "All that hangs from that bone vanishes, along with any mesh that is weighted to it, and physics does not recover.",
	example: {
		version: "4.0",
		at: "/animations/wave/bones/root/scale",
		bad: '[ {}, { "time": 0.5, "x": 0, "y": 0 }, { "time": 1 } ]',
		good: '[ {}, { "time": 0.5, "x": 0.001, "y": 0.001 }, { "time": 1 } ]',
	},
	check: {
		notANumber(seen, { rig, motion, report }): void {
			const { bone, slot, time, drivers } = seen;
			const zero = setupZero(seen, rig) ?? (motion && keyedZero(seen, motion, rig));
			const [constraint] = drivers.constraints;
			const at = zero ?? (constraint && constraintNode(rig, constraint)) ?? rig.bones.get(bone)?.node;
			const subject = slot === undefined ? `bone ${quote(bone)}` : `clipped slot ${quote(slot)}`;
			const when = motion ? `At ${time} s of ${quote(motion.animation.name)}` : "In the setup pose";
			report({
				at: at ?? rig.json.root,
				message: `${when}, ${subject} becomes NaN${zero ? ": the runtime divides by this scale of 0" : " in the runtime"}.`,
				moment: motion && { ...momentOf(motion, seen), ...(slot === undefined ? { bone } : { slot }) },
				fix: () => {
					const zeros = zero?.parent?.members().filter(isZeroScale) ?? [];
					const fixes = zeros.map((node) => changeTo(node, TINY, false));
					return fixes[0] && { ...fixes[0], edits: fixes.flatMap(({ edits }) => edits) };
				},
			});
		},
	},
};

/** Too small to see, and large enough to divide by. */
const TINY = 0.001;

function isZeroScale({ name, number, parent }: JsonNode): boolean {
	return number === 0 && (parent?.member("name") ? /^scale[XY]$/ : /^(x|y|value)$/).test(name);
}

function setupZero({ drivers }: NotANumber, { bones }: Rig): JsonNode | undefined {
	return drivers.bones.flatMap((name) => bones.get(name)?.node.members().find(isZeroScale) ?? [])[0];
}

/** The 0 in a key; or, where a scale passes through 0 on its way, the key that it is heading for. */
function keyedZero({ drivers, time }: NotANumber, motion: Motion, { version }: Rig): JsonNode | undefined {
	const timeline = timelinesOfDrivers(motion, drivers).find(
		(it) =>
			it.kind.name.startsWith("scale") &&
			it.kind.channels.some((_, index) => Math.abs(valueAt(it, index, Math.fround(time), version) ?? 1) < TINY),
	);
	const keys = timeline ? keysAround(timeline, time) : [];
	return keys.flatMap(({ node }) => node.members().find(isZeroScale) ?? [])[0] ?? keys.at(-1)?.node;
}
