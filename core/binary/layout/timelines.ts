import { clamped } from "../../base/numbers";
import { SEQUENCE_MODES } from "../../format/table/animation";
import { INHERIT_MODE } from "../../format/table/building-blocks";
import type { Edition } from "../editions";
import { VISIBLE_CHANGE } from "../json-source";
import {
	ALWAYS,
	bendDirection,
	boolean,
	choice,
	color,
	colorIn,
	flag,
	float,
	floatIf,
	floats,
	mixIf,
	putColor,
	putWhole,
	sharedText,
	WHITE,
	whole,
	wholeIn,
} from "../members";
import type { Transcoder } from "../transcoder";
import type { KeyLayout } from "./keys";
import { pathMixes, transformMixes } from "./transform";

/** The kinds of timeline that a part can have, each at the index that is its number in the binary. */
export interface TimelineKinds {
	readonly names: readonly string[];
	readonly layouts: Readonly<Record<string, KeyLayout>>;
}

export type Timelines = Readonly<
	Record<"slot" | "bone" | "path" | "physics" | "slider" | "attachment", TimelineKinds> &
		Record<"ik" | "transform" | "deform", KeyLayout>
>;

/** The layout of every kind of key in a version. */
export function timelinesOf(edition: Edition): Timelines {
	const { splitAxes, terseJson, constraintsInOneList } = edition;
	const numbers = (absent: number, first: string, second?: string): KeyLayout => ({
		channels: second ? 2 : 1,
		values(io): void {
			float(io, first, terseJson ? absent : ALWAYS);
			if (second) float(io, second, terseJson ? absent : ALWAYS);
		},
	});
	const single = (absent: number, formerly = "value"): KeyLayout => numbers(absent, splitAxes ? "value" : formerly);
	const axes = (name: string, absent: number): Record<string, KeyLayout> => ({
		[name]: numbers(absent, "x", "y"),
		...(splitAxes && { [`${name}x`]: single(absent), [`${name}y`]: single(absent) }),
	});
	const physics = {
		...{ inertia: single(0), strength: single(0), damping: single(0), mass: single(0) },
		...{ wind: single(0), gravity: single(0), mix: single(constraintsInOneList ? 1 : 0), reset: RESET },
	};
	return {
		slot: kinds({ attachment: SHOWN, ...(splitAxes ? COLORS : OLD_COLORS) }),
		bone: kinds({
			rotate: single(0, "angle"),
			...axes("translate", 0),
			...axes("scale", 1),
			...axes("shear", 0),
			...(edition.inherit && { inherit: INHERIT }),
		}),
		ik: edition.packed ? PACKED_IK : IK,
		transform: { channels: 6, values: transformMixes },
		path: kinds({
			position: single(0, "position"),
			spacing: single(0, "spacing"),
			mix: { channels: 3, values: (io) => pathMixes(io) },
		}),
		// No timeline has the number 3.
		physics: { layouts: physics, names: Object.keys(physics).toSpliced(3, 0, "") },
		slider: kinds({ time: single(1), mix: single(1) }),
		deform: DEFORM,
		attachment: kinds({ deform: DEFORM, sequence: sequenceKey() }),
	};
}

function kinds(layouts: TimelineKinds["layouts"]): TimelineKinds {
	return { layouts, names: Object.keys(layouts) };
}

const RESET: KeyLayout = { channels: 0, values(): void {} };

const INHERIT: KeyLayout = { channels: 0, values: (io) => choice(io, "inherit", INHERIT_MODE.values, "normal") };

const SHOWN: KeyLayout = {
	channels: 0,
	values(io): void {
		if (sharedText(io, "name") === null && !io.edition.namelessKeys) io.sink?.literal("name", null);
	},
};

function rgba(io: Transcoder, name: string): void {
	color(io, name, WHITE, true);
}

function rgb(io: Transcoder, name: string): void {
	const wanted = colorIn(io, name) ?? WHITE;
	putColor(io, name, (io.wire.short(wanted >>> 16) << 8) | io.wire.byte(wanted >>> 8), 3);
}

function twoColors(channels: number, light: typeof rgb, dark: typeof rgb): KeyLayout {
	return {
		channels,
		values(io): void {
			light(io, "light");
			dark(io, "dark");
		},
	};
}

const COLORS: TimelineKinds["layouts"] = {
	rgba: { channels: 4, values: (io) => rgba(io, "color") },
	rgb: { channels: 3, values: (io) => rgb(io, "color") },
	rgba2: twoColors(7, rgba, rgb),
	rgb2: twoColors(6, rgb, rgb),
	alpha: {
		channels: 1,
		values(io): void {
			const wanted = io.source?.take("value")?.number ?? 0;
			const value = io.wire.byte(Math.round(clamped(wanted, 0, 1) * 255)) / 255;
			if (Math.abs(value - wanted) > VISIBLE_CHANGE) {
				const message = `${wanted} becomes ${value.toFixed(4)}: a binary holds an opacity in 255 steps.`;
				io.source?.lose(message, io.peek("value"), "opacity");
			}
			if (value !== 0) io.sink?.float("value", value);
		},
	},
};

const OLD_COLORS: TimelineKinds["layouts"] = {
	color: { channels: 4, values: (io) => rgba(io, "color") },
	twoColor: twoColors(7, rgba, (io, name) => putColor(io, name, io.wire.int((colorIn(io, name) ?? 0) >>> 8), 3)),
};

const IK: KeyLayout = {
	channels: 2,
	values(io): void {
		float(io, "mix", 1);
		if (io.edition.softIk) float(io, "softness", 0);
	},
	rest(io): void {
		bendDirection(io);
		if (!io.edition.stretchyIk) return;
		boolean(io, "compress");
		boolean(io, "stretch");
	},
};

const PACKED_IK: KeyLayout = {
	channels: 2,
	hasFlags: true,
	values(io, flags): void {
		mixIf(io, flags, 1);
		floatIf(io, flags, 4, "softness");
		flag(io, flags, 8, "bendPositive", true);
		flag(io, flags, 16, "compress");
		flag(io, flags, 32, "stretch");
	},
};

const DEFORM: KeyLayout = {
	channels: 1,
	values(): void {},
	rest(io): void {
		const run = io.source?.floats("vertices");
		const count = io.wire.count(run?.length ?? 0, 4);
		if (count === 0) return;
		whole(io, "offset", 0);
		floats(io, "vertices", count, run);
	},
};

/** A key without a delay has that of the key before, so the layout remembers it for each timeline. */
function sequenceKey(): KeyLayout {
	let delay = 0;
	return {
		channels: 0,
		start(): void {
			delay = 0;
		},
		values(io): void {
			let index = wholeIn(io, "index", 0, -(2 ** 27), 2 ** 27 - 1);
			choice(io, "mode", SEQUENCE_MODES, "hold", (mode) => {
				const both = io.wire.int((index << 4) | mode);
				index = both >> 4;
				return both & 0xf;
			});
			putWhole(io, "index", index, 0);
			delay = float(io, "delay", delay);
		},
	};
}
