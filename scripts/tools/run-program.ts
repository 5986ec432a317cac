import { type SpawnOptions, spawn } from "node:child_process";
import { basename } from "node:path";

/** Runs a program to its end, and rejects unless it succeeds. With `stdio: "pipe"`, its output goes into the error. */
export function runProgram(program: string, args: readonly string[], options: SpawnOptions = {}): Promise<void> {
	const settings: SpawnOptions = { stdio: "inherit", ...options };
	// Windows starts a batch file only through its shell, which splits arguments at spaces.
	const child = /\.(cmd|bat)$/i.test(program)
		? spawn([program, ...args].map((word) => `"${word}"`).join(" "), { ...settings, shell: true })
		: spawn(program, args, settings);
	const output: Buffer[] = [];
	for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk: Buffer) => output.push(chunk));
	return new Promise((resolve, reject) => {
		child.on("error", reject);
		child.on("close", (code, signal) => {
			if (code === 0) resolve();
			else
				reject(
					new Error(
						`${basename(program)} ended with ${signal ?? `exit code ${code}`}.\n${Buffer.concat(output)}`.trim(),
					),
				);
		});
	});
}
