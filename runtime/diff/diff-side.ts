import type { Scene } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { Frame } from "../frame";
import type { PoseRequest, Poser } from "../poser";

/** One of two rigs to compare, loaded whole and with no atlas, whose packing would trim its regions. */
export interface DiffSide {
	readonly version: RuntimeVersion;
	/** What was loaded. Parts that both sides write alike need not be posed. */
	readonly scene: Scene;
	/** The runtime may be in a worker. */
	readonly poser: {
		call<Method extends keyof Poser>(
			method: Method,
			...args: Parameters<Poser[Method]>
		): Promise<ReturnType<Poser[Method]>>;
	};
}

export type Pair<Value> = readonly [before: Value, after: Value];

export function askBoth<Answer>(
	sides: Pair<DiffSide>,
	ask: (side: DiffSide, index: 0 | 1) => Promise<Answer>,
): Promise<Pair<Answer>> {
	return Promise.all([ask(sides[0], 0), ask(sides[1], 1)]);
}

export function poseBoth(sides: Pair<DiffSide>, request: PoseRequest): Promise<Pair<Frame>> {
	return askBoth(sides, async ({ poser }) => (await poser.call("pose", request)).frame);
}
