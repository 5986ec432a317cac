import { groupBy } from "../../core/base/group-by";
import type { Scene, SceneAnimation } from "../../core/protocol/scene";

/** The parts of two rigs that must pose alike. Most changes touch one animation or skin, which spares posing the rest. */
export interface WrittenAlike {
	/** Whether the rigs are the same when they wear these skins, which both have. */
	outfit(skins: readonly string[]): boolean;
	animation(name: string): boolean;
}

export function writtenAlike(before: Scene, after: Scene): WrittenAlike {
	if (before.version !== after.version) return { outfit: () => false, animation: () => false };
	const [old, now] = [partsOf(before), partsOf(after)];
	const differing = new Set([...old.skins.keys(), ...now.skins.keys()]);
	for (const [name, json] of now.skins) if (old.skins.get(name) === json) differing.delete(name);
	// A linked mesh takes its vertices from another skin. The loop also visits the skins that it adds.
	const links = [...now.skins].flatMap(([name, json]) =>
		Array.from(json.matchAll(LINK), ([, source]) => ({ name, source })),
	);
	const linksTo = groupBy(links, ({ source }) => source);
	for (const source of differing) for (const { name } of linksTo.get(JSON.stringify(source)) ?? []) differing.add(name);
	const sameBase = old.base === now.base && !differing.has("default");
	return {
		outfit: (skins) => sameBase && !skins.some((skin) => differing.has(skin)),
		animation: (name) => {
			const [first, second] = [old.animations.get(name), now.animations.get(name)];
			const [one = "null", other = "null"] = [first?.json, second?.json];
			if (first?.playsEveryShearMix !== second?.playsEveryShearMix && one.includes('"transform"')) return false;
			return one === other || JSON.stringify(JSON.parse(one)) === JSON.stringify(JSON.parse(other));
		},
	};
}

/** It captures the name of the skin, with its quotes. */
const LINK = /"skin":("(?:[^"\\]|\\.)*")/g;

/** Each is JSON. The order of members is kept, since a runtime applies them in it. */
interface Parts {
	readonly base: string;
	readonly skins: ReadonlyMap<string, string>;
	readonly animations: ReadonlyMap<string, SceneAnimation>;
}

interface WrittenSetup {
	readonly skeleton?: { readonly referenceScale?: number };
	readonly skins?: readonly { readonly name: string }[];
}

function partsOf({ setup, animations }: Scene): Parts {
	const { skeleton, skins, ...rest }: WrittenSetup = JSON.parse(setup);
	const byName = new Map<string, string>();
	for (const skin of Array.isArray(skins) ? skins : []) {
		byName.set(skin.name, (byName.get(skin.name) ?? "") + JSON.stringify(skin));
	}
	return {
		// The editor rewrites the header in every export, and only its reference scale bears on a pose.
		base: JSON.stringify([skeleton?.referenceScale, rest]),
		skins: byName,
		animations: new Map(animations.map((animation) => [animation.name, animation])),
	};
}
