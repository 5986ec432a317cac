import type { Rule } from "../rule";

export const notPlayed: Rule = {
	code: "not-played",
	severity: "suspicion",
	effect: "harmless",
	what: "An animation is too long to play, or the rig is too broken to hand to a runtime.",
	why: "The other played rules have not seen it, so their silence says nothing.",
	example: {
		at: "/animations/wave/events",
		bad: '[ { "time": 900, "name": "clap" } ]',
		good: '[ { "time": 9, "name": "clap" } ]',
	},
	check: {
		notPlayed({ reason }, { rig, motion, report }): void {
			const message = `This ${motion ? "animation" : "rig"} was not played. ${reason}`;
			report(
				motion
					? { at: motion.animation.node, part: "name", message }
					: { at: { start: rig.json.root.start, end: rig.json.root.start + 1 }, message },
			);
		},
	},
};
