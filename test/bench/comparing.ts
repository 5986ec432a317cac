import { writeFileSync } from "node:fs";
import { bestTimes, timeOfCommand } from "./measure";

/** A diff in which every pose differs, against `check --play`, which steps through one side's frames. */
export async function comparingRow({ text, path }) {
	const rig = JSON.parse(text);
	rig.bones[0].x = (rig.bones[0].x ?? 0) + 5;
	const moved = path.replace(/json$/, "moved.json");
	writeFileSync(moved, JSON.stringify(rig));
	const { play, diff } = await bestTimes(
		{ play: () => timeOfCommand(["check", "--play", path]), diff: () => timeOfCommand(["diff", path, moved]) },
		3,
	);
	return { "diff, ms": diff, "in times check --play": diff / play };
}
