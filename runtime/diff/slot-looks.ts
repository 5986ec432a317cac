import type { FrameSlot, Rgba } from "../frame";
import type { Finding } from "./frame-comparer";

/** How one attachment differs between two rigs in all but its vertices. Each message follows the slot's name. */
export function compareLooks(before: FrameSlot, after: FrameSlot): Finding[] {
	const findings: Finding[] = [];
	if (before.region !== after.region) {
		const kind = withoutNumber(before.region) === withoutNumber(after.region) ? "sequence" : "attachment";
		const message = `draws "${after.region}", was "${before.region}"`;
		findings.push({ kind, size: 0, topic: after.attachment, message });
	}
	for (const [topic, colorOf] of COLORS) {
		const [old, now] = [colorOf(before), colorOf(after)];
		const size = old && now ? colorDistance(old, now) : 0;
		if (!old || !now || !(size > COLOR_TOLERANCE)) continue;
		findings.push({ kind: "color", size, topic, message: `has the ${topic} ${hex(now)}, was ${hex(old)}` });
	}
	if (before.blend !== after.blend) {
		findings.push({ kind: "blend", size: 0, message: `blends as ${after.blend}, was ${before.blend}` });
	}
	if (before.clipEnd !== after.clipEnd) {
		const [was, is] = [before, after].map(({ clipEnd }) => (clipEnd === undefined ? "the end" : `"${clipEnd}"`));
		findings.push({ kind: "clipping", size: 0, message: `clips up to ${is}, was ${was}` });
	}
	return findings;
}

/** Just under the one step of 255 that a file can write. */
const COLOR_TOLERANCE = 0.9 / 255;

const COLORS: readonly (readonly [string, (slot: FrameSlot) => Rgba | undefined])[] = [
	["colour", (slot) => slot.color],
	["dark colour", (slot) => slot.surface?.darkColor],
	["attachment colour", (slot) => slot.surface?.color],
];

function colorDistance(one: Rgba, other: Rgba): number {
	return one.reduce((most, value, channel) => Math.max(most, Math.abs(value - (other[channel] ?? 0))), 0);
}

function hex(color: Rgba): string {
	const bytes = color.map((value) => Math.round(value * 255));
	return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The frames of a sequence differ only in the number that ends their names. */
function withoutNumber(region: string | null): string | undefined {
	return region?.replace(/\d{1,20}$/, "");
}
