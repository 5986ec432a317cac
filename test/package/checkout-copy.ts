import { exec } from "node:child_process";
import { cp, mkdtemp, realpath, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { inProject, projectRoot } from "../../scripts/project-root";

const generated = /^(node_modules|dist|\.git|\.cache|\.vscode-test|.*\.vsix|.*\.tgz)$/;

/** Copies the sources to `checkout` in a new scratch folder, so that packing leaves this checkout's dist/ alone. */
export async function copyCheckout(): Promise<{ scratch: string; checkout: string }> {
	const scratch = await realpath(await mkdtemp(join(tmpdir(), "rigscope-package-")));
	const checkout = join(scratch, "checkout");
	await cp(projectRoot, checkout, { recursive: true, filter: (path) => !generated.test(relative(projectRoot, path)) });
	await symlink(inProject("node_modules"), join(checkout, "node_modules"), "junction");
	return { scratch, checkout };
}

/** Runs a command line as a user would type it, and returns what it prints. */
export async function shell(command: string, cwd: string): Promise<string> {
	// `npm test` describes this checkout to its children, and another npm would believe it.
	const inherited = Object.entries(process.env).filter(
		([name]) => !/^(npm_config_local_prefix|npm_package_|GIT_DIR|GIT_INDEX_FILE)/.test(name),
	);
	const { stdout } = await promisify(exec)(command, { cwd, env: Object.fromEntries(inherited), maxBuffer: 2 ** 26 });
	return stdout;
}
