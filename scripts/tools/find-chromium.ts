import { join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram, isProgram } from "./find-program";

/**
 * A Chromium-based browser: the one named by RIGSCOPE_CHROMIUM, the headless shell, Playwright's, or the user's own. The
 * shell draws pages as the browser does, and spends nothing on a window around them.
 */
export function findChromium(): string | undefined {
	const chosen = process.env.RIGSCOPE_CHROMIUM;
	if (chosen) {
		if (!isProgram(chosen)) throw new Error(`RIGSCOPE_CHROMIUM names ${chosen}, which is not a program.`);
		return chosen;
	}
	return (
		findProgram("chromium-headless-shell") ??
		[chromium.executablePath(), ...usualLocations()].find(isProgram) ??
		findProgram("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge")
	);
}

function usualLocations(): string[] {
	if (process.platform === "darwin") {
		return ["Google Chrome", "Chromium", "Microsoft Edge"].map(
			(name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
		);
	}
	return ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
		.flatMap((variable) => process.env[variable] ?? [])
		.flatMap((folder) => [
			join(folder, "Google/Chrome/Application/chrome.exe"),
			join(folder, "Microsoft/Edge/Application/msedge.exe"),
		]);
}
