import { editedTexts } from "../json/edited-text";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import type { Animation, Rig, Skin } from "./rig";

/** Some of a rig's skins and animations. The rest of its setup always comes along. */
export interface RigParts {
	readonly skins: readonly Skin[];
	readonly animations: readonly Animation[];
}

/**
 * Skeleton JSON with just those parts, copied as written, under a header that states the version. `edits` are made in
 * the copy, as far as they lie within a skin, an animation or another section that it holds.
 */
export function skeletonText(rig: Rig, { skins, animations }: RigParts, edits: readonly TextEdit[] = []): string {
	const { root } = rig.json;
	const value = editedTexts(edits);
	const member = (node: JsonNode): string => `${JSON.stringify(node.name)}: ${value(node)}`;
	const scale = root.member("skeleton")?.member("referenceScale");
	const header = [`"spine": "${rig.version}"`, ...(scale ? [member(scale)] : [])];
	const sections = root.members().flatMap((section) => {
		const { name, kind } = section;
		if (name === "skeleton") return [];
		if (name === "skins" && kind === "array") return `"skins": [${skins.map(({ node }) => value(node)).join(", ")}]`;
		if (name === "animations" && kind === "object")
			return `"animations": {${animations.map(({ node }) => member(node)).join(", ")}}`;
		return member(section);
	});
	return `{${[`"skeleton": {${header.join(", ")}}`, ...sections].join(",\n")}}`;
}
