import { insertMember, removeChildren } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import { type DeformKey, type DeformTimeline, displacementsOf, readDeform } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { allTimelines } from "../all-timelines";
import { setNumber, setNumbers } from "../set-numbers";

/** The deform timelines that move these attachments' vertices, by attachment. Those keyed on its links count too. */
export function deformsByOwner(rig: Rig): Map<Attachment, DeformTimeline[]> {
	const byOwner = new Map<Attachment, DeformTimeline[]>();
	for (const timeline of allTimelines(rig)) {
		const deform = timeline.kind.name === "deform" ? readDeform(rig, timeline) : undefined;
		const owner = deform?.attachment && geometryOwner(rig, deform.attachment);
		if (deform && owner) byOwner.set(owner, [...(byOwner.get(owner) ?? []), deform]);
	}
	return byOwner;
}

/** Passes each key's displacements through `change`, which must leave the setup shape all zeros. */
export function changeDeforms(
	deforms: readonly DeformTimeline[],
	change: (displacements: readonly number[]) => number[],
): TextEdit[] {
	return deforms.flatMap(({ keys, layout }) =>
		keys.flatMap((key) => (layout ? setRun(key, change(displacementsOf(key, layout))) : [])),
	);
}

/** Writes the displacements with their zeros trimmed into `offset`, unless the key says as much already. */
function setRun({ node, run, runLength, offset, offsetNode }: DeformKey, displacements: readonly number[]): TextEdit[] {
	if (!run) return [];
	const written = run.numbers();
	const fits = offset + runLength <= displacements.length;
	if (fits && displacements.every((value, at) => value === (written[at - offset] ?? 0))) return [];
	const start = displacements.findIndex((value) => value !== 0);
	if (start < 0) return removeChildren(offsetNode ? [offsetNode, run] : [run]);
	const edits = setNumbers(run, displacements.slice(start, displacements.findLastIndex((value) => value !== 0) + 1));
	if (start === 0) return [...edits, ...removeChildren(offsetNode ? [offsetNode] : [])];
	if (offsetNode) return [...edits, ...setNumber(node, "offset", start)];
	const beforeRun = node.children(true).findIndex((member) => member.is(run));
	return [...edits, insertMember(node, "offset", String(start), beforeRun)];
}
