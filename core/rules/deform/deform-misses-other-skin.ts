import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import { counted, quote } from "../../base/wording";
import { insertChildren, memberText } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { type JsonValue, plainValue } from "../../json/plain-value";
import { printInside } from "../../json/print-inside";
import type { Fix } from "../../protocol/problem";
import { attachmentsInSlot, DEFAULT_SKIN } from "../../rig/attachments";
import { perSetup } from "../../rig/per-setup";
import type { Attachment, Rig } from "../../rig/rig";
import { ancestry, type Timeline } from "../../rig/timelines";
import { layoutOf, ownLayout } from "../../rig/vertices";
import type { Rule } from "../rule";

export const deformMissesOtherSkin: Rule = {
	code: "deform-misses-other-skin",
	severity: "suspicion",
	effect: "misplays",
	what: "A mesh is deformed, and another skin fills its key with a copy that the animation does not key. It is a hint when the other mesh only has as many vertices, and the keyed one is the default skin's. A mesh that over 8 skins have, none of them the default, is left alone.",
	why: "A deform reaches only its own mesh and the links to it, so with that skin on nothing moves. The other mesh may have been meant as a link. Where its vertices differ, the refactoring Copy Deform Keys to Another Mesh fits the keys to it.",
	example: {
		at: "/skins/1/attachments/cloth/flag",
		bad: '{ "type": "mesh", "uvs": [ 0, 1, 1, 1, 1, 0, 0, 0 ], "triangles": [ 0, 1, 2, 2, 3, 0 ], "vertices": [ 0, -20, 100, -20, 100, 20, 0, 20 ] }',
		good: '{ "type": "linkedmesh", "parent": "flag" }',
	},
	check: {
		deformInMotion({ timeline, attachment, layout, keys }, { rig, report }): void {
			if (attachment?.kind !== "mesh" || !layout) return;
			const { skin, slot, key } = attachment;
			const fillers = attachmentsInSlot(rig, slot).get(key) ?? [];
			if (fillers.length < 2 || keys.every(({ runLength }) => runLength === 0)) return;
			const isDefault = skin.name === DEFAULT_SKIN;
			if (!isDefault && isInWardrobe(attachment, rig)) return;
			const allCopies = meshesByShape(fillers, rig).get(shapeOf(attachment)) ?? [];
			const group = ancestry(timeline.node)[2];
			if (!group) return;
			const path = pathBelowSkin(timeline);
			const isMissed = (mesh: Attachment): boolean =>
				!path.reduce((node, name) => node?.member(name), group.member(mesh.skin.name));
			// Where several copies are keyed, the first speaks for them.
			if (allCopies.find((mesh) => !isMissed(mesh)) !== attachment) return;
			const copies = allCopies.filter(isMissed);
			const missed =
				copies[0] ?? (isDefault ? meshesByLength(fillers, rig).get(layout.deformLength)?.find(isMissed) : undefined);
			if (!missed) return;
			const others =
				copies.length > 1
					? `, as ${copies.length === 2 ? "does" : "do"} ${counted(copies.length - 1, "other skin")}`
					: "";
			report({
				at: timeline.node,
				part: "name",
				...(copies.length === 0 && { severity: "hint", effect: "harmless" }),
				message: `Skin ${quote(missed.skin.name)} has its own mesh ${quote(key)}${others}, which these keys miss; a linked mesh would follow them.`,
				related: { at: missed.node, message: "The other skin's mesh." },
				fix: () =>
					copyKeys(timeline, group, copies.length > 0 ? copies : isNumberedLike(missed, attachment) ? [missed] : []),
			});
		},
	},
};

/** In a wardrobe with more, it is the rig's habit that each skin moves by itself. */
const MOST_COPIES = 8;

/** The first few skins mostly settle it, so that the meshes of the others need not be read. */
const isInWardrobe = perSetup((mesh: Attachment, rig: Rig) => {
	const fillers = attachmentsInSlot(rig, mesh.slot).get(mesh.key) ?? [];
	const isCopy = (other: Attachment): boolean => other.kind === "mesh" && shapeOf(other) === shapeOf(mesh);
	let copies = 0;
	const showsEarly = fillers.slice(0, 4 * MOST_COPIES).some((it) => isCopy(it) && ++copies > MOST_COPIES);
	return showsEarly || (meshesByShape(fillers, rig).get(shapeOf(mesh))?.length ?? 0) > MOST_COPIES;
});

const meshesByShape = perSetup((fillers: readonly Attachment[]) =>
	groupBy(fillers, (it) => (it.kind === "mesh" ? shapeOf(it) : undefined)),
);

const meshesByLength = perSetup((fillers: readonly Attachment[], rig: Rig) =>
	groupBy(fillers, (it) => (it.kind === "mesh" ? layoutOf(rig, it)?.deformLength : undefined)),
);

/** The same for two meshes on which the same keys mean the same. A copy may have been moved or fitted to another image. */
const shapeOf = memoised((mesh: Attachment) =>
	JSON.stringify([mesh.node.member("triangles")?.text.replace(/\s/g, ""), ownLayout(mesh)]),
);

/** Whether each vertex is at about the same spot of both images. Otherwise the same numbers would move other spots. */
function isNumberedLike(mesh: Attachment, other: Attachment): boolean {
	const [uvs = [], others = []] = [mesh, other].map(({ node }) => node.member("uvs")?.numbers());
	return uvs.length === others.length && uvs.every((value, at) => Math.abs(value - (others[at] ?? 0)) < SAME_SPOT);
}

/** As a share of the image. */
const SAME_SPOT = 0.1;

/** The slot and the key, and from 4.1 "deform". */
function pathBelowSkin({ node }: Timeline): string[] {
	return node.path.slice(4).map(String);
}

/** A fix is worked out on every keystroke while its problem lasts. In characters. */
const MOST_COPIED = 20_000;

function copyKeys(timeline: Timeline, group: JsonNode, meshes: readonly Attachment[]): Fix | undefined {
	if (meshes.length === 0 || meshes.length > MOST_COPIES) return undefined;
	if (timeline.node.end - timeline.node.start > MOST_COPIED) return undefined;
	const additions = meshes.map(({ skin }) => {
		let [container, path] = [group, [skin.name, ...pathBelowSkin(timeline)]];
		for (let inner = group.member(skin.name); inner?.kind === "object"; inner = inner.member(path[0] ?? "")) {
			[container, path] = [inner, path.slice(1)];
		}
		const [name = "", ...below] = path;
		const value = below.reduceRight((inner, step): JsonValue => ({ [step]: inner }), plainValue(timeline.node));
		return { container, text: memberText(container, name, printInside(container, value)) };
	});
	const edits = Array.from(
		groupBy(additions, ({ container }) => container),
		([container, added]) =>
			insertChildren(
				container,
				added.map(({ text }) => text),
			),
	);
	const [only] = meshes;
	const title = `Copy these keys to ${only && meshes.length === 1 ? `skin ${quote(only.skin.name)}` : `${meshes.length} skins`}`;
	return { title, safe: false, edits };
}
