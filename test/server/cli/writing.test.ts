import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { flagRig } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";

const RIG = flagRig({ keys: ['{ "time": 1 }'] });
const RETIMED = RIG.replace('"time": 1', '"time": 2');
const RETIME = "retime flag.json --animation wave --scale 2";

describe.runIf(process.platform === "linux")("in a shell", () => {
	const shell = (folder, script) =>
		spawnSync("sh", ["-c", script], {
			cwd: folder.root,
			encoding: "utf8",
			env: { NODE: process.execPath, CLI: inProject("dist/cli.js") },
		});

	test.each(["/dev/stdout >> log", "/dev/fd/3 3>> log", "link 2>> log"])("-o %s adds to the log", (output) => {
		const folder = scratchFolder({ "flag.json": RIG, log: "before\n" });
		symlinkSync("/dev/stderr", folder.path("link"));
		expect(shell(folder, `"$NODE" "$CLI" ${RETIME} -o ${output}`).status).toBe(0);
		expect(folder.read("log")).toBe(`before\n${RETIMED}`);
	});

	test.each([`${RETIME} -o flag.json`, "check --fix", "render flag.json --size 8 -o flag.png"])(
		"Ctrl+C while %s writes leaves the folder as it was",
		(command) => {
			const rig = command.startsWith("check") ? RIG.replace('"time": 1', '"time": 1,') : RIG;
			const interrupt = 'require("fs").watch(".", () => process.kill(process.pid, "SIGINT")).unref();';
			const folder = scratchFolder({ "flag.json": rig, "interrupt.cjs": interrupt });
			expect(shell(folder, `exec "$NODE" --require ./interrupt.cjs "$CLI" ${command}`).signal).toBe("SIGINT");
			expect(readdirSync(folder.root).sort()).toEqual(["flag.json", "interrupt.cjs"]);
			expect(folder.read("flag.json")).toBe(rig);
		},
	);

	test("a write that is cut short leaves the old file", () => {
		const long = RIG.replace("{", `{${" ".repeat(9000)}`);
		const folder = scratchFolder({ "flag.json": long });
		expect(shell(folder, `ulimit -f 4; exec "$NODE" "$CLI" ${RETIME} -o flag.json`).status).not.toBe(0);
		expect([readdirSync(folder.root), folder.read("flag.json")]).toEqual([["flag.json"], long]);
	});
});
