import type { TimelineKind } from "../../../format/types";
import type { JsonValue } from "../../../json/plain-value";
import type { Point } from "../../../protocol/samples";
import type { Rig } from "../../../rig/rig";
import { tidyTime } from "../../../rig/tidy";
import { plainKey, roundedWithin, simplified, toleranceOf } from "../plain-keys";

/** Linear keys that follow the samples. None when those never leave `rest`. */
export function sampledKeys(
	kind: TimelineKind,
	samples: readonly Point[],
	rest: readonly number[] | undefined,
	{ version }: Rig,
): JsonValue[] | undefined {
	const tolerances = kind.channels.map((channel) => toleranceOf(kind, channel));
	return neededPoints(samples, tolerances, rest)?.map((point) => plainKey(kind, point, version));
}

/** The samples that must become keys, rounded for writing. None when they never leave `rest`. */
export function neededPoints(
	samples: readonly Point[],
	tolerances: readonly number[],
	rest: readonly number[] | undefined,
): Point[] | undefined {
	const staysAt = (values: readonly number[] | undefined): boolean =>
		values !== undefined &&
		samples.every((it) => it.values.every((value, at) => Math.abs(value - (values[at] ?? 0)) <= (tolerances[at] ?? 0)));
	if (staysAt(rest)) return undefined;
	const points = staysAt(samples[0]?.values) ? samples.slice(0, 1) : simplified(samples, tolerances);
	return points.map(({ time, values }) => ({
		time: tidyTime(time),
		values: values.map((value, at) => roundedWithin(value, tolerances[at] ?? 1)),
	}));
}
