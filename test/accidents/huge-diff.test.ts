import { expect, test, vi } from "vitest";
import { runCli } from "../server/cli/run-cli";
import { scratchFolder } from "../server/scratch-folder";

const many = (make) => Array.from({ length: 20_000 }, (_, index) => make(index));

/** Every slot and every event differs between two values of `x`. */
function crowdedRig(x) {
	return JSON.stringify({
		skeleton: { hash: "", spine: "4.2.00" },
		bones: [{ name: "root" }],
		slots: many((index) => ({ name: `s${index}`, bone: "root", attachment: "a" })),
		skins: [
			{
				name: "default",
				attachments: Object.fromEntries(many((index) => [`s${index}`, { a: { width: 1, height: 1 } }])),
			},
		],
		events: { tick: {} },
		animations: {
			slide: {
				bones: { root: { translate: [{}, { time: 0.3, x }] } },
				events: many((index) => ({ name: "tick", int: index * x + x })),
			},
		},
	});
}

test("diff compares 20,000 slots that moved, and as many events, under a 512 MB heap", () => {
	vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=512");
	const folder = scratchFolder({ "old.json": crowdedRig(-1), "new.json": crowdedRig(4) });
	const { status, stdout, stderr } = runCli(folder, ["diff", "old.json", "new.json", "--format", "json"]);
	vi.unstubAllEnvs();
	expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
	const [slide] = JSON.parse(stdout).animations;
	expect(slide).toMatchObject({ maxDistance: 5, time: 0.3, cause: { name: "root", timeline: "translate" } });
	expect(slide.changes.filter(({ message }) => message === 'event "tick" has other values')).toHaveLength(20_000);
}, 120_000);
