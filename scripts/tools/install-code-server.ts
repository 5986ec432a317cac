import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "../../core/base/error-message";
import { cacheFolder } from "./cache-folder";
import { findProgram } from "./find-program";
import { runProgram } from "./run-program";

/** Pinned, because the extension-host suite reports through hooks that VS Code does not document. */
const version = "4.114.0";

/** code-server needs its own Node: its launcher script would take the one on PATH. */
export interface CodeServerProgram {
	readonly node: string;
	readonly entry: string;
}

export const codeServerRunsHere: boolean = process.platform === "linux" || process.platform === "darwin";

/** Finds code-server in the cache folder, and installs it there first if it is missing. Needs no root. */
export async function installCodeServer(): Promise<CodeServerProgram> {
	if (!codeServerRunsHere) throw new Error("code-server runs only on Linux and macOS. On Windows, use WSL.");
	const home = join(cacheFolder(), `code-server-${version}`);
	const record = join(home, "installed.json");
	const installed = await readRecord(record);
	if (installed) return installed;

	await mkdir(home, { recursive: true });
	const failures: string[] = [];
	for (const [source, install] of installers) {
		// A folder for each attempt, recorded only once it is whole, survives interruptions and parallel runs.
		const folder = await mkdtemp(join(home, "install-"));
		try {
			const program = await install(folder);
			await runProgram(program.node, ["--version"], { stdio: "pipe" });
			await writeFile(record, JSON.stringify(program));
			return program;
		} catch (error) {
			failures.push(`- ${source}: ${errorMessage(error)}`);
			await rm(folder, { recursive: true, force: true });
		}
	}
	throw new Error([`code-server ${version} could not be installed in ${home}.`, ...failures].join("\n"));
}

const installers = new Map([
	["conda-forge", installFromCondaForge],
	["its standalone release", installRelease],
]);

async function readRecord(record: string): Promise<CodeServerProgram | undefined> {
	try {
		const program: CodeServerProgram = JSON.parse(await readFile(record, "utf8"));
		return existsSync(program.node) && existsSync(program.entry) ? program : undefined;
	} catch {
		return undefined;
	}
}

async function installFromCondaForge(folder: string): Promise<CodeServerProgram> {
	const conda = findProgram("micromamba", "mamba", "conda");
	if (!conda) throw new Error("none of micromamba, mamba and conda is on PATH.");
	console.log(`Installing code-server ${version} from conda-forge…`);
	const prefix = join(folder, "env");
	const channel = ["--override-channels", "--channel", "conda-forge"];
	await runProgram(conda, ["create", "--yes", "--prefix", prefix, ...channel, `code-server=${version}`], {
		stdio: "pipe",
	});
	return { node: join(prefix, "bin/node"), entry: join(prefix, "share/code-server/out/node/entry.js") };
}

async function installRelease(folder: string): Promise<CodeServerProgram> {
	const system = process.platform === "darwin" ? "macos" : "linux";
	const processor = process.arch === "x64" ? "amd64" : process.arch;
	const releases = process.env.RIGSCOPE_CODE_SERVER_MIRROR || "https://github.com/coder/code-server/releases/download";
	const url = `${releases}/v${version}/code-server-${version}-${system}-${processor}.tar.gz`;
	console.log(`Downloading ${url}…`);
	const archive = join(folder, "release.tar.gz");
	// Unlike Node's fetch, curl follows the user's proxy settings.
	await runProgram("curl", ["--fail", "--location", "--silent", "--show-error", "--output", archive, url], {
		stdio: "pipe",
	});
	await runProgram("tar", ["-xzf", archive, "--strip-components=1", "-C", folder], { stdio: "pipe" });
	await rm(archive);
	return { node: join(folder, "lib/node"), entry: join(folder, "out/node/entry.js") };
}
