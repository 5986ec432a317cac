import { memoised } from "../base/memoised";
import type { SceneSelection } from "../protocol/scene";
import { DEFAULT_SKIN } from "../rig/attachments";
import { linkOf } from "../rig/links";
import type { Animation, Rig, Skin } from "../rig/rig";
import type { RigParts } from "../rig/skeleton-text";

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

const skinsLinkedFrom = memoised(
	(skin: Skin, rig: Rig) => new Set(skin.attachmentList.flatMap((it) => linkOf(rig, it)?.address.skin ?? [])),
);
