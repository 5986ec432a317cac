import { type ChildProcess, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createEditorProfile, type Settings } from "./editor-profile";
import { installCodeServer } from "./install-code-server";
import { runProgram } from "./run-program";

export interface CodeServerOptions {
	/** A random one. code-server has a terminal, so even on loopback it is never left open to the machine's other users. */
	readonly password: string;
	readonly vsix?: string;
	readonly settings?: Settings;
	/** Opens folders in Restricted Mode. */
	readonly untrusted?: boolean;
	/** The only ones of VS Code's own extensions to load, by the names of their folders. */
	readonly builtIns?: readonly string[];
	/** A free port unless given. */
	readonly port?: number;
}

export interface CodeServer {
	readonly origin: string;
	/** The address of a window on a folder. `paths` holds workbench options whose values are paths, such as `openFile`. */
	windowUrl(folder: string, paths: Readonly<Record<string, string>>): string;
	/** Settles when the server has ended, for whatever reason. */
	readonly ended: Promise<unknown>;
	stop(): Promise<void>;
}

/** Serves VS Code on 127.0.0.1, with a profile that lasts until it is stopped. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
	const { node, entry } = await installCodeServer();
	const profile = await mkdtemp(join(tmpdir(), "rigscope-code-server-"));
	const env = serverEnvironment(profile, options.password);
	const args = [entry, "--config", join(profile, "config.yaml"), "--disable-telemetry", "--disable-update-check"];
	args.push(...(await createEditorProfile(profile, options.settings)));
	if (options.vsix) await runProgram(node, [...args, "--install-extension", options.vsix], { env, stdio: "pipe" });

	args.push("--bind-addr", `127.0.0.1:${options.port ?? 0}`, "--auth", "password", "--disable-proxy");
	args.push("--disable-getting-started-override");
	if (!options.untrusted) args.push("--disable-workspace-trust");
	if (options.builtIns) args.push("--builtin-extensions-dir", await linkBuiltIns(entry, options.builtIns, profile));
	// Its own process group, so that the extension hosts and language servers end with it.
	const child = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
	const ended = once(child, "exit");
	const kill = (): void => killGroup(child);
	process.once("exit", kill);
	const stop = async (): Promise<void> => {
		process.off("exit", kill);
		kill();
		await ended;
		await rm(profile, { recursive: true, force: true, maxRetries: 5 });
	};

	try {
		const origin = await listeningOrigin(child);
		return { origin, windowUrl: (folder, paths) => windowUrl(origin, folder, paths), ended, stop };
	} catch (error) {
		await stop();
		throw error;
	}
}

async function linkBuiltIns(entry: string, names: readonly string[], profile: string): Promise<string> {
	const [all, chosen] = [join(entry, "../../../lib/vscode/extensions"), join(profile, "built-in")];
	await mkdir(chosen);
	await Promise.all(names.map((name) => symlink(join(all, name), join(chosen, name))));
	return chosen;
}

function serverEnvironment(profile: string, password: string): NodeJS.ProcessEnv {
	// These would override the flags, or hand the command to the editor whose terminal this is.
	const overriding = /^(VSCODE_|CODE_SERVER_|PASSWORD$|PORT$|NODE_OPTIONS$)/;
	return {
		...Object.fromEntries(Object.entries(process.env).filter(([name]) => !overriding.test(name))),
		// Given the password itself, code-server runs Argon2 for every request. A random one needs no slow hash.
		HASHED_PASSWORD: createHash("sha256").update(password).digest("hex"),
		EXTENSIONS_GALLERY: "{}",
		XDG_DATA_HOME: profile,
		XDG_CONFIG_HOME: profile,
	};
}

function listeningOrigin(child: ChildProcess): Promise<string> {
	return new Promise((resolve, reject) => {
		let output = "";
		const read = (chunk: Buffer): void => {
			output += chunk;
			const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
			if (origin) resolve(origin);
		};
		child.stdout?.on("data", read);
		child.stderr?.on("data", read);
		child.on("close", () => reject(new Error(`code-server ended before it was ready.\n${output}`)));
	});
}

function windowUrl(origin: string, folder: string, paths: Readonly<Record<string, string>>): string {
	const url = new URL(origin);
	const payload = Object.entries(paths).map(([option, path]) => [
		option,
		`vscode-remote://${url.host}${pathToFileURL(path).pathname}`,
	]);
	return `${origin}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
}

function killGroup({ pid }: ChildProcess): void {
	try {
		if (pid !== undefined) process.kill(-pid, "SIGKILL");
	} catch {
		// The group has ended already.
	}
}
