import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import type { TextEdit } from "../../protocol/problem";
import { type DeformKey, type DeformTimeline, displacementsOf, readDeform } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { type Changes, patchMembers } from "../patch-json";
import { timelinesUnder } from "../timelines-under";

/** The deform timelines that move an attachment's vertices. Those keyed on its links count too. */
export function deformsOf(rig: Rig, owner: Attachment): readonly DeformTimeline[] {
	return deformsByOwner(rig).get(owner) ?? [];
}

/**
 * Passes each key's displacements through `change`, which must leave the setup shape all zeros. `vertexCount` is that
 * of the changed attachment.
 */
export function changeDeforms(
	deforms: readonly DeformTimeline[],
	vertexCount: number,
	change: (displacements: readonly number[]) => number[],
): TextEdit[] {
	return deforms.flatMap(({ keys, layout }) =>
		keys.flatMap((key) => {
			const changed = layout && key.run && change(displacementsOf(key, layout));
			if (!changed || saysAlready(key, changed)) return [];
			return patchMembers(key.node, trimmedRun(changed, vertexCount), ["offset", "vertices"]);
		}),
	);
}

/** The members of a deform key that give these displacements, with the zeros trimmed into `offset`. */
export function trimmedRun(displacements: readonly number[], vertexCount: number): Changes {
	const start = displacements.findIndex((value) => value !== 0);
	if (start < 0) return { offset: undefined, vertices: undefined };
	const end = displacements.findLastIndex((value) => value !== 0) + 1;
	// On a weighted mesh, just a pair for each vertex is a common slip that `check` points out. One more zero tells.
	const looksUnweighted = start === 0 && end === vertexCount * 2;
	return { offset: start || undefined, vertices: displacements.slice(start, looksUnweighted ? end + 1 : end) };
}

const deformsByOwner = memoised((rig: Rig) => {
	const timelines = timelinesUnder(rig, "attachments", "deform").filter(({ kind }) => kind.name === "deform");
	const deforms = timelines.map((timeline) => readDeform(rig, timeline));
	return groupBy(deforms, ({ attachment }) => attachment && geometryOwner(rig, attachment));
});

/** Such a key keeps its text, whatever zeros it has left untrimmed. */
function saysAlready({ run, runLength, offset }: DeformKey, displacements: readonly number[]): boolean {
	const written = run?.numbers() ?? [];
	const fits = offset + runLength <= displacements.length;
	return fits && displacements.every((value, at) => value === (written[at - offset] ?? 0));
}
