import { writeFileSync } from "node:fs";
import { timeOfCommand } from "./measure";

/** A diff in which every pose differs, against `check --play`, which steps through one side's frames. */
export function comparingRow({ text, path }) {
	const rig = JSON.parse(text);
	rig.bones[0].x = (rig.bones[0].x ?? 0) + 5;
	const moved = path.replace(/json$/, "moved.json");
	writeFileSync(moved, JSON.stringify(rig));
	const bestOf = (args) => Math.min(...[1, 2, 3].map(() => timeOfCommand(args)));
	const [play, diff] = [bestOf(["check", "--play", path]), bestOf(["diff", path, moved])];
	return { "diff, ms": diff, "in times check --play": diff / play };
}
