import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../../scripts/tools/find-program";
import { installCodeServer } from "../../scripts/tools/install-code-server";

test("without conda, the standalone release is downloaded once", async () => {
	const { requests } = await machineWithoutConda({ published: true });
	const program = await installCodeServer();
	expect(existsSync(program.entry)).toBe(true);
	expect(await installCodeServer()).toEqual(program);
	expect(requests).toEqual([expect.stringMatching(/^\/v([\d.]+)\/code-server-\1-(linux|macos)-\w+\.tar\.gz$/)]);
});

test("a failure names every source that was tried, and leaves nothing behind", async () => {
	const { cache } = await machineWithoutConda({ published: false });
	await expect(installCodeServer()).rejects.toThrow(/conda-forge: none of micromamba.*standalone release: .*404/s);
	expect(readdirSync(cache, { recursive: true })).toHaveLength(1);
});

/** An empty cache, a PATH with only the basic tools, and a mirror with a stand-in for the release. */
async function machineWithoutConda({ published }: { published: boolean }) {
	const scratch = mkdtempSync(join(tmpdir(), "rigscope-install-"));
	for (const path of ["release/lib/node", "release/out/node/entry.js"]) {
		mkdirSync(dirname(join(scratch, path)), { recursive: true });
		writeFileSync(join(scratch, path), "#!/bin/sh\n", { mode: 0o755 });
	}
	const archive = execFileSync("tar", ["-czf", "-", "-C", scratch, "release"]);
	for (const name of ["curl", "tar", "gzip"]) symlinkSync(findProgram(name) ?? name, join(scratch, name));

	const requests: (string | undefined)[] = [];
	const mirror = createServer((request, response) => {
		requests.push(request.url);
		response.writeHead(published ? 200 : 404).end(archive);
	});
	await new Promise<void>((resolve) => mirror.listen(0, "127.0.0.1", resolve));

	const cache = join(scratch, "cache");
	vi.stubEnv("PATH", scratch);
	vi.stubEnv("no_proxy", "127.0.0.1");
	vi.stubEnv("RIGSCOPE_CACHE", cache);
	vi.stubEnv("RIGSCOPE_CODE_SERVER_MIRROR", `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`);
	onTestFinished(() => {
		vi.unstubAllEnvs();
		mirror.close();
		rmSync(scratch, { recursive: true });
	});
	return { cache, requests };
}
