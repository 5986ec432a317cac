import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { JsonValue } from "../json/plain-value";
import { printJson } from "../json/print-json";
import { type Layout, layoutBeside } from "../json/print-layout";
import { otherSide, type Side, type Source, type Three } from "../protocol/merge";
import type { Rig } from "../rig/rig";
import { eachOf, type Members, type Spot } from "./spot";

/** Makes the merged text from pieces of the two sides. The layout is merged too: a side that changed it leads. */
export class Writer {
	readonly lead: Side;
	/** True when a piece of the other side must be laid out anew. */
	readonly isMixed: boolean;
	/** True when the result has another layout than the base. */
	readonly isRelaid: boolean;
	private readonly layout: Layout;

	constructor(rigs: Three<Rig>) {
		const layouts = eachOf(rigs, layoutOf);
		const { base, ours, theirs } = eachOf(layouts, ({ small, ...rest }) => JSON.stringify([rest, small.object]));
		this.lead = ours === base && theirs !== base ? "theirs" : "ours";
		this.isMixed = ours !== theirs;
		this.isRelaid = ours !== base || theirs !== base;
		this.layout = layouts[this.lead];
	}

	/** Between two that mean the same: the side that spelt it anew. */
	respeller(spelling: (source: Source) => string | undefined): Side {
		const [base, other] = [spelling("base"), otherSide(this.lead)];
		return spelling(this.lead) === base && spelling(other) !== base ? other : this.lead;
	}

	/** A piece of one side, for a place that is `depth` containers down. */
	fitted(side: Side, text: string, depth: number): string {
		return this.isMixed && side !== this.lead && /^[[{]/.test(text) ? this.print(JSON.parse(text), depth) : text;
	}

	members(side: Side, { nodes, path }: Spot, names: readonly string[]): Map<string, string | undefined> {
		return new Map(
			names.map((name) => {
				const member = nodes[side]?.member(name);
				return [name, member && this.fitted(side, member.text, path.length + 1)];
			}),
		);
	}

	/** New values for members of the object at a spot. */
	printed({ path }: Spot, values: Readonly<Record<string, JsonValue | undefined>>): Members {
		return new Map(
			Object.entries(values).map(([name, value]) => [
				name,
				value === undefined ? undefined : this.print(value, path.length + 1),
			]),
		);
	}

	/** A container of one side with other children in it. Those that it had keep the white space before them. */
	refilled(
		side: Side,
		container: JsonNode,
		old: ReadonlyMap<string, JsonNode>,
		children: readonly (readonly [id: string, text: string])[],
		depth: number,
	): string {
		const { source, kind } = container;
		const space = this.layout.compact ? "" : " ";
		// From the end of the child before, so with the comma and the name.
		const leadIns = new Map<string, string>();
		let end = container.start + 1;
		for (const [id, child] of old) {
			leadIns.set(id, source.slice(end, child.start));
			end = child.end;
		}
		const [first, second] = leadIns.values();
		const opening = GAP.exec(first ?? "")?.[0] ?? "";
		const separator = second === undefined ? `,${opening || space}` : GAP.exec(second)?.[0];
		const pieces = children.map(([id, text], index) => {
			const own = leadIns.get(id);
			const isInPlace = index === 0 ? own === first : own !== first;
			if (own !== undefined && isInPlace) return own + text;
			const label = own?.replace(GAP, "") ?? (kind === "object" ? `${JSON.stringify(id)}:${space}` : "");
			return (index === 0 ? opening : separator) + label + text;
		});
		const [open, close] = kind === "object" ? ["{", "}"] : ["[", "]"];
		if (children.length === 0 && old.size > 0) return open + close;
		return this.fitted(side, open + pieces.join("") + source.slice(end, container.end), depth);
	}

	private print(value: JsonValue, depth: number): string {
		const { indent, step } = this.layout;
		const own = depth < BONE_DEPTH ? indent.slice(step.length) : indent + step.repeat(depth - BONE_DEPTH);
		return printJson(value, { ...this.layout, indent: own });
	}
}

const GAP = /^[\s,]*/;
const BONE_DEPTH = 2;

/** As the bones show it, and a mesh for its arrays. They are cut out first, which spares finding every line of the text. */
function layoutOf({ json: { root, source }, skins }: Rig): Layout {
	const [members, bones] = [root.members(), root.member("bones")];
	const mesh = skins.all.flatMap(({ attachmentList }) => attachmentList.find(({ kind }) => kind === "mesh") ?? [])[0];
	const sample = new JsonDocument(
		[
			source.slice(root.start, members[0]?.fullSpan.start ?? root.end),
			bones ? source.slice(bones.fullSpan.start, bones.end) : '"bones": []',
			`,"mesh": ${mesh?.node.text ?? "{}"}`,
			source.slice(members.at(-1)?.end ?? root.end, root.end),
		].join(""),
	).root;
	const layout = layoutBeside(sample.member("bones")?.item(0) ?? sample);
	const arrays = mesh && sample.member("mesh");
	return arrays ? { ...layout, small: { ...layout.small, array: layoutBeside(arrays).small.array } } : layout;
}
