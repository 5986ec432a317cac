import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { copyCheckout, shell } from "./checkout-copy";

let scratch: string;
let checkout: string;

beforeAll(async () => {
	({ scratch, checkout } = await copyCheckout());
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

test("npm start hands the extension and the sample rig to the user's own VS Code", async () => {
	const bin = join(scratch, "bin");
	await mkdir(bin);
	await writeFile(join(bin, "code"), '#!/bin/sh\nprintf "%s\\n" "$@"\n', { mode: 0o755 });
	vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
	onTestFinished(() => void vi.unstubAllEnvs());

	expect((await shell("npm start -- --no-build", checkout)).split("\n")).toEqual(
		expect.arrayContaining([
			`--extensionDevelopmentPath=${checkout}`,
			join(checkout, "examples/lantern-fox/lantern-fox.json"),
		]),
	);
});

test("npm start serves code-server on loopback behind a password, until it is interrupted", async () => {
	const start = spawn(process.execPath, ["scripts/bootstrap.mjs", "scripts/start.ts", "--browser"], { cwd: checkout });
	onTestFinished(() => void start.kill());
	const exit = once(start, "exit");
	const [, address = "", password = ""] = await new Promise<string[]>((resolve, reject) => {
		let output = "";
		for (const stream of [start.stdout, start.stderr]) {
			stream.on("data", (chunk) => {
				output += chunk;
				const match = /Address: +(\S+)\s+Password: (\S+)\n/.exec(output);
				if (match) resolve(match);
			});
		}
		exit.then(() => reject(new Error(output)));
	});

	const { hostname, origin } = new URL(address);
	expect(hostname).toBe("127.0.0.1");
	expect((await fetch(address)).url).toContain("/login");
	const login = await fetch(`${origin}/login`, {
		method: "POST",
		body: new URLSearchParams({ password }),
		redirect: "manual",
	});
	expect(login.headers.get("set-cookie")).toContain("code-server-session");

	start.kill("SIGINT");
	expect(await exit).toEqual([0, null]);
	await expect(fetch(address)).rejects.toThrow();
}, 180_000);
