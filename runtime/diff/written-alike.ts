import type { Scene } from "../../core/protocol/scene";

/** The parts of two rigs that must pose alike. Most changes touch one animation, which spares posing all the others. */
export interface WrittenAlike {
	readonly setup: boolean;
	animation(name: string): boolean;
}

export function writtenAlike(before: Scene | undefined, after: Scene | undefined): WrittenAlike {
	if (!before || !after || before.version !== after.version || !sameValue(before.setup, after.setup, withoutNotes)) {
		return { setup: false, animation: () => false };
	}
	const [olds, news] = [before, after].map(({ animations }) => new Map(animations.map((one) => [one.name, one.json])));
	return {
		setup: true,
		animation: (name) => {
			const [one, other] = [olds?.get(name), news?.get(name)];
			return one !== undefined && other !== undefined && sameValue(one, other);
		},
	};
}

type Members = Readonly<Record<string, unknown>>;

/** Whatever the layout. The order of members counts, since timelines are applied in it. */
function sameValue(one: string, other: string, essence = (value: Members): unknown => value): boolean {
	return one === other || JSON.stringify(essence(JSON.parse(one))) === JSON.stringify(essence(JSON.parse(other)));
}

/** The editor rewrites the header in every export, and only its reference scale bears on a pose. */
function withoutNotes({ skeleton, ...setup }: Members): unknown {
	return [(skeleton as Members | undefined)?.referenceScale, setup];
}
