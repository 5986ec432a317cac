import { ALWAYS, float, floats, NO_FLAGS } from "../members";
import type { Place, Transcoder } from "../transcoder";

/** What a key has beside its time. */
export interface KeyLayout {
	/** How many channels its curve has. 0 when it takes none. */
	readonly channels: number;
	/** True when it starts with a byte of flags, whose top bits are the kind of the curve that leads to it. */
	readonly hasFlags?: boolean;
	/** True when several keys at one time are normal, so that any of them may leave out a time of 0. */
	readonly sharesTimes?: boolean;
	/** Called before the first key of each timeline. */
	start?(): void;
	values(io: Transcoder, flags: number): void;
	/** The values that come after the curve that leads to it. */
	rest?(io: Transcoder): void;
}

/** The keys of the open timeline. */
export function keys(io: Transcoder, layout: KeyLayout): void {
	const { wire, edition } = io;
	const { channels, hasFlags } = layout;
	const nodes = io.children();
	const count = wire.count(nodes.length, 4);
	const curveFollowsNext = channels > 0 && edition.channelCurves;
	if (count === 0 && curveFollowsNext) io.fail("a timeline has no keys");
	if (count > 0) io.timelines++;
	layout.start?.();
	const firstTime = edition.terseJson ? 0 : ALWAYS;
	const laterTime = layout.sharesTimes ? firstTime : ALWAYS;

	const all = (): number => {
		let beziers = 0;
		let previous: Place;
		for (let index = 0; index < count; index++) {
			io.open(index, "object", nodes[index]);
			const { place } = io;
			const flags = hasFlags ? wire.flags() : NO_FLAGS;
			float(io, "time", index === 0 ? firstTime : laterTime);
			layout.values(io, flags);
			if (curveFollowsNext && index > 0) {
				io.place = previous;
				if (curve(io, channels, flags)) beziers += channels;
				io.place = place;
			}
			layout.rest?.(io);
			if (channels > 0 && !curveFollowsNext && index < count - 1) curve(io, 1, flags);
			previous = place;
			io.close();
		}
		return beziers;
	};
	if (curveFollowsNext) wire.total(all);
	else all();
}

const LINEAR = 0;
const STEPPED = 1;
const BEZIER = 2;

/** Returns whether it is a Bézier. */
function curve(io: Transcoder, channels: number, flags: number): boolean {
	const node = io.source?.take("curve");
	let wanted = node?.kind === "array" || node?.kind === "number" ? BEZIER : LINEAR;
	if (node?.string === "stepped") wanted = STEPPED;
	const kind = flags === NO_FLAGS ? io.wire.byte(wanted) : io.wire.bits(flags, 0b11000000, wanted);
	if (kind > BEZIER) io.fail(`there is no curve type number ${kind}`);
	if (kind === STEPPED) io.sink?.text("curve", "stepped");
	if (kind !== BEZIER) return false;
	if (io.edition.curveMembers) {
		float(io, "curve", ALWAYS);
		float(io, "c2", 0);
		float(io, "c3", 1);
		float(io, "c4", 1);
	} else floats(io, "curve", 4 * channels);
	return true;
}
