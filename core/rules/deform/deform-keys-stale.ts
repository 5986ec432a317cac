import { counted } from "../../base/wording";
import { isPairPerVertex } from "../../motion/pair-per-vertex";
import type { Run } from "../../motion/run";
import { sureTearsOf, type Tear, TORN_IN_LENGTH } from "../../motion/run-fit";
import { foldOf, scramblingOf } from "../../motion/scrambling";
import { describeAttachment } from "../../rig/attachments";
import { verticesMovedBy } from "../../rig/deform";
import { SAIL_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { aboutKey } from "./about-key";
import { holdsPositions } from "./deform-holds-positions";
import { slipsIn } from "./deform-run-slipped";
import { excessIn } from "./deform-too-large";

export const deformKeysStale: Rule = {
	code: "deform-keys-stale",
	severity: "suspicion",
	effect: "misplays",
	what: "The largest key of a deform timeline tears the vertices of its mesh apart, or moves neighbours no more alike than strangers, and no other offset mends that.",
	why: "A deform refers to vertices by index. When a mesh or its weights are edited, a new export numbers them anew, and keys pasted from the old one move the wrong vertices. Export the keys together with the mesh.",
	example: {
		at: SAIL_DEFORM,
		bad: '[ { "vertices": [ 3, 9, 3, 9, 1, 2, 1, 2, -9, 14, -9, 14 ] } ]',
		good: '[ { "vertices": [ 1, 2, 3, 9, 3, 9, -9, 14, -9, 14, 1, 2 ] } ]',
	},
	check: {
		deformInMotion(deform, { motion, report }): void {
			const run = deform.runs.reduce<Run | undefined>(
				(largest, other) => (other.sumOfSquares > (largest?.sumOfSquares ?? 0) ? other : largest),
				undefined,
			);
			if (!run || !deform.attachment) return;
			const tears = sureTearsOf(run, motion);
			// Where enough vertices have several bones, those settle it either way.
			const sign = tearing(tears) ?? (tears.length < 4 ? crumpling(run) : undefined);
			if (!sign) return;
			if (holdsPositions(run) || excessIn(deform.runs).has(run) || isPairPerVertex(run, motion)) return;
			if (slipsIn(deform.runs, motion).some(({ fit }) => fit.run === run)) return;
			report({
				at: deform.timeline.node,
				part: "name",
				message: `These keys ${sign.outcome}; were they made before ${describeAttachment(deform.attachment)} was renumbered?`,
				related: { at: run.node, message: "The key that shows it." },
				...aboutKey(motion, deform, run.key, sign.vertices),
			});
		},
	},
};

interface Sign {
	readonly outcome: string;
	readonly vertices: Iterable<number>;
}

/** Only by length, since bones may have been turned after the key was made. */
function tearing(tears: readonly Tear[]): Sign | undefined {
	const torn = tears.filter(({ inLength }) => inLength > 2 * TORN_IN_LENGTH);
	const vertices = new Set(torn.map(({ vertex }) => vertex));
	if (vertices.size < 2 || torn.length * 6 < tears.length) return undefined;
	return { outcome: `tear ${counted(vertices.size, "vertex", "vertices")} apart`, vertices };
}

function crumpling(run: Run): Sign | undefined {
	if (run.numbers.length < 2 * SEVERAL) return undefined;
	const { roughness, movers } = scramblingOf(run);
	// A card that is flipped over folds too, but smoothly.
	const fold = roughness > 1 / 3 && movers > SEVERAL / 2 ? foldOf(run) : undefined;
	if (fold && fold.share > 0.1)
		return { outcome: `fold ${Math.round(fold.share * 100)}% of the mesh over`, vertices: fold.vertices };
	if (roughness < 0.9 || movers < SEVERAL) return undefined;
	return {
		outcome: "move neighbouring vertices as if at random",
		vertices: verticesMovedBy(run.key, run.surface.layout),
	};
}

/** With fewer vertices than this, any order of them is about as smooth as another. */
const SEVERAL = 10;
