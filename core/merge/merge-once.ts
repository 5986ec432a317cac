import { RigDocument } from "../document/rig-document";
import { SKELETON } from "../format/table/skeleton";
import type { TextEdit } from "../protocol/problem";
import { TRAITS } from "../protocol/version";
import { setNumber } from "../refactor/set-numbers";
import { orderOf } from "../rig/constraint-order";
import type { Constraint, Rig } from "../rig/rig";
import { applyEdits } from "../text/apply-edits";
import { mergeOrder } from "./merge-order";
import { mergeValue } from "./merge-value";
import { MergedSetup } from "./merged-setup";
import type { Pass } from "./pass";
import { eachOf, memberSpot, type Spot } from "./spot";

/** The merged rig. Each change in it is sound on its own, but two may yet be at odds. */
export function mergeOnce(pass: Pass): Rig {
	const { rigs, writer } = pass;
	const whole: Spot = { path: [], nodes: eachOf(rigs, ({ json }) => json.root), type: SKELETON };
	const root = { ...whole, winner: pass.winnerAt(whole) };
	const merged = new Map<string, string | undefined>();
	for (const section of MergedSetup.SECTIONS) {
		merged.set(section, mergeValue(pass, memberSpot(root, section, pass.version)));
		pass.setup.add(section, merged.get(section));
	}
	const margins = eachOf(rigs, ({ json: { source, root } }) => [
		source.slice(0, root.start),
		source.slice(root.end, source.length),
	]);
	const text = margins[writer.respeller((source) => String(margins[source]))].join(
		mergeValue(pass, { ...root, merged }),
	);
	const { rig } = new RigDocument(text);
	const edits = TRAITS.constraintsInOneList[pass.version] ? [] : mergeTurns(pass, rig);
	return edits.length > 0 ? new RigDocument(applyEdits(text, edits)).rig : rig;
}

/** Up to 4.2 the constraints of all kinds take turns by their `order`, and a new one shifts that of all after it. */
function mergeTurns(pass: Pass, merged: Rig): TextEdit[] {
	const idOf = ({ kind, name }: Constraint): string => `${kind}:${name}`;
	const inTurn = ({ constraints }: Rig): Constraint[] => constraints.toSorted((a, b) => orderOf(a) - orderOf(b));
	const own = inTurn(merged);
	const numbering = (rig: Rig): string => String(inTurn(rig).map((it) => [idOf(it), orderOf(it)]));
	const numberings = eachOf(pass.rigs, numbering);
	const changed = numberings.ours === numberings.base ? numberings.theirs : numberings.ours;
	const isOneSided = numberings.theirs === numberings.base || changed === numberings.theirs;
	const [first] = merged.constraints;
	if (!first || (isOneSided && numbering(merged) === changed)) return [];

	const orders = eachOf(pass.rigs, (rig) => inTurn(rig).map(idOf));
	const spot = { path: [first.kind, first.name, "order"], nodes: eachOf(orders, () => undefined) };
	const wanted = mergeOrder(orders, () =>
		pass.conflict(spot, "Both sides put the constraints in another order.", orders),
	);
	const byId = new Map(own.map((constraint) => [idOf(constraint), constraint]));
	return wanted.flatMap((id) => byId.get(id) ?? []).flatMap(({ node }, turn) => setNumber(node, "order", turn));
}
