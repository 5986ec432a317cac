import { existsSync, readFileSync } from "node:fs";
import { errorMessage } from "../../core/base/error-message";
import { inProject } from "../project-root";
import { findChromium } from "./find-chromium";
import { runProgram } from "./run-program";

/** Installs Chromium unless the machine has a browser that will do. It never asks for more rights than it has. */
export async function installChromium(): Promise<void> {
	if (findChromium()) return;
	console.log("Installing Chromium for the browser tests…");
	try {
		await (isRoot && isDebian() ? installDebianPackage() : installPlaywrightBuild());
	} catch (error) {
		throw new Error(
			`Chromium could not be installed: ${errorMessage(error)}\n` +
				"Install Chromium, Chrome or Edge, or set RIGSCOPE_CHROMIUM to the path of one, and run this again.",
		);
	}
}

const isRoot = process.getuid?.() === 0;

/** Not its derivatives: Ubuntu's package is only a stub for a snap. */
function isDebian(): boolean {
	return existsSync("/etc/os-release") && /^ID="?debian"?$/m.test(readFileSync("/etc/os-release", "utf8"));
}

async function installDebianPackage(): Promise<void> {
	const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
	await runProgram("apt-get", ["update"], { env, stdio: "pipe" });
	const packages = ["chromium-headless-shell", "fonts-dejavu-core"];
	await runProgram("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], { env, stdio: "pipe" });
}

function installPlaywrightBuild(): Promise<void> {
	const playwright = inProject("node_modules/playwright-core/cli.js");
	return runProgram(process.execPath, [
		playwright,
		"install",
		"--no-shell",
		...(isRoot ? ["--with-deps"] : []),
		"chromium",
	]);
}
