import type { Adapter } from "./adapter";
import type { Animation, Timeline } from "./spine-objects";

export function newAnimation({ classes }: Adapter, { name, timelines, duration }: Animation): Animation {
	const runtime = classes as {
		Animation: new (name: string, timelines: readonly Timeline[], duration: number) => Animation;
	};
	return new runtime.Animation(name, timelines, duration);
}
