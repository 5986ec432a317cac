import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { inProject } from "../../scripts/project-root";
import { encoded } from "../core/binary/judge";
import { everything } from "../fixtures/everything";
import { scratchFolder } from "../server/scratch-folder";

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);

test("a damaged binary gives JSON or one error, within a heap of 512 MB", () => {
	const binaries = FORMAT_VERSIONS.map((version) => [version, Buffer.from(encoded(everything(version).text).bytes)]);
	const folder = scratchFolder(Object.fromEntries(binaries));
	const outfile = folder.path("fuzz.cjs");
	buildSync({ entryPoints: [inProject("test/accidents/fuzz-binaries.ts")], bundle: true, platform: "node", outfile });
	const args = ["--max-old-space-size=512", outfile, String(RUNS), ...FORMAT_VERSIONS];
	const { decoded, faults, repeated } = JSON.parse(execFileSync(process.execPath, args, { cwd: folder.root }));
	expect(decoded).toBeGreaterThan(RUNS / 20);
	expect(faults).toBeGreaterThan(RUNS / 2);
	expect(repeated).toMatch(/is too large at byte \d+, in \/animations\/show\/.*: its JSON would be over 128 MB/);
}, 600_000);
