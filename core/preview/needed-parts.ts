import type { JsonNode } from "../json/json-node";
import type { SceneSelection } from "../protocol/scene";
import { attachmentsOf, DEFAULT_SKIN } from "../rig/attachments";
import { linkOf } from "../rig/links";
import { memoised } from "../rig/memoised";
import type { Animation, Rig, Skin } from "../rig/rig";

/** Some of a rig's skins and animations. The rest of its setup always comes along. */
export interface RigParts {
	readonly skins: readonly Skin[];
	readonly animations: readonly Animation[];
}

/** Those that were asked for, and all that the loader needs to read them. */
export function neededParts(rig: Rig, selection: SceneSelection): RigParts {
	const asked = selection.animations.flatMap((name) => rig.animations.get(name) ?? []);
	const animations = [...new Set([...asked, ...sliderAnimations(rig)])];
	const keyed = animations.flatMap(({ node }) =>
		["attachments", "deform"].flatMap((group) => node.member(group)?.members() ?? []),
	);
	const skinNames = new Set([DEFAULT_SKIN, ...selection.skins, ...keyed.map(({ name }) => name)]);
	// A Set's loop also visits what is added on the way, which follows links from skin to skin.
	for (const name of skinNames) {
		const skin = rig.skins.get(name);
		for (const linked of skin ? skinsLinkedFrom(skin, rig) : []) skinNames.add(linked);
	}
	return { skins: rig.skins.all.filter((skin) => skinNames.has(skin.name)), animations };
}

export function sliderAnimations(rig: Rig): Animation[] {
	const played = rig.constraintsByKind.slider.all.flatMap(
		({ node }) => rig.animations.get(node.member("animation")?.string) ?? [],
	);
	return [...new Set(played)];
}

/** Skeleton JSON with just those parts, copied as written, under a header that states the version. */
export function skeletonText({ json: { root }, version }: Rig, { skins, animations }: RigParts): string {
	const member = ({ name, text }: Pick<JsonNode, "name" | "text">): string => `${JSON.stringify(name)}: ${text}`;
	const scale = root.member("skeleton")?.member("referenceScale");
	const header = [`"spine": "${version}"`, ...(scale ? [member(scale)] : [])];
	const sections = root.members().flatMap((section) => {
		const { name, kind } = section;
		if (name === "skeleton") return [];
		if (name === "skins" && kind === "array") return `"skins": [${skins.map(({ node }) => node.text).join(", ")}]`;
		if (name === "animations" && kind === "object")
			return `"animations": {${animations.map(({ node }) => member(node)).join(", ")}}`;
		return member(section);
	});
	return `{${[`"skeleton": {${header.join(", ")}}`, ...sections].join(",\n")}}`;
}

const skinsLinkedFrom = memoised(
	(skin: Skin, rig: Rig) => new Set(attachmentsOf(skin).flatMap((it) => linkOf(rig, it)?.address.skin ?? [])),
);
