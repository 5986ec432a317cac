import type { BuildOptions, Plugin } from "esbuild";
import { RUNTIME_VERSIONS } from "../../core/protocol/version";
import { inProject, projectRoot } from "../project-root";
import { indexArrays } from "./index-arrays";
import { narrowFacades } from "./narrow-facades";

const commonOptions = {
	absWorkingDir: projectRoot,
	bundle: true,
	// Several packages have a UMD `main` whose imports a bundler cannot follow.
	mainFields: ["module", "main"],
	logLevel: "warning",
} satisfies BuildOptions;

export const nodeOptions: BuildOptions = {
	...commonOptions,
	platform: "node",
	format: "cjs",
	target: "node20",
	external: ["vscode"],
	resolveExtensions: [".node.ts", ".tsx", ".ts", ".js", ".json"],
	loader: { ".wasm": "file" },
	assetNames: "[name]",
};

export const browserOptions: BuildOptions = {
	...commonOptions,
	platform: "browser",
	format: "iife",
	target: "es2022",
	loader: { ".ttf": "file" },
	assetNames: "[name]",
};

/** CommonJS cannot be split, so that build imports the other one to pose. */
const posesFromModules: Plugin = {
	name: "poses-from-modules",
	setup: (build) => build.onResolve({ filter: /^\.\/poses$/ }, () => ({ path: "./library/poses.mjs", external: true })),
};

/** The server's project takes in `core` and `runtime`. A release has no source maps, which this would put out of step. */
export const RELEASE_PLUGINS: readonly Plugin[] = [indexArrays(inProject("server/tsconfig.json"))];

/** Built once more by themselves, into few chunks. Sharing them with every command would cost `check` a tenth of its time. */
export const CHECK_ENTRIES: readonly string[] = ["server/cli/check/check-main.ts", "server/cli/check/check-thread.ts"];

/** Everything in dist/, by the name that `npm run build -- NAME` takes. */
export const targets = {
	// Splitting keeps the runtimes and LSP out of `check`. `writeCli` writes the chunks.
	cli: {
		...nodeOptions,
		entryPoints: ["server/cli/main.ts", "server/cli/check/play-process.ts", "server/lsp/image-thread.ts"],
		entryNames: "[name]",
		outdir: "dist/cli",
		format: "esm",
		splitting: true,
		plugins: [narrowFacades],
		write: false,
	},
	// One build serves Node and the browser. Splitting keeps the runtimes out until something is posed.
	library: {
		...browserOptions,
		entryPoints: ["server/library/index.ts", "server/library/poses.ts"],
		outdir: "dist/library",
		format: "esm",
		splitting: true,
		plugins: [narrowFacades],
		outExtension: { ".js": ".mjs" },
	},
	"library-cjs": {
		...browserOptions,
		entryPoints: ["server/library/index.ts"],
		outfile: "dist/library.cjs",
		format: "cjs",
		plugins: [posesFromModules],
	},
	server: {
		...nodeOptions,
		entryPoints: { server: "server/lsp/main.ts", "image-thread": "server/lsp/image-thread.ts" },
		outdir: "dist",
	},
	extension: { ...nodeOptions, entryPoints: { extension: "client/extension.ts" }, outdir: "dist" },
	web: {
		...browserOptions,
		entryPoints: { extension: "client/web/extension.ts", server: "server/web/main.ts" },
		outdir: "dist/web",
		format: "cjs",
		external: ["vscode"],
	},
	webview: { ...browserOptions, entryPoints: { main: "webview/main.tsx" }, outdir: "dist/webview" },
	workers: {
		...browserOptions,
		entryPoints: [
			...RUNTIME_VERSIONS.map((version) => `webview/worker/spine-${version}.ts`),
			...["png", "gif", "webm"].map((format) => `webview/features/export/${format}-worker.ts`),
			"webview/features/atlas/page-worker.ts",
			"webview/features/compare/diff-worker.ts",
		],
		entryNames: "[name]",
		outdir: "dist/webview",
	},
} satisfies Record<string, BuildOptions>;

export type TargetName = keyof typeof targets;

export const targetNames: readonly TargetName[] = Object.keys(targets).filter(isTargetName);

export function isTargetName(name: string): name is TargetName {
	return Object.hasOwn(targets, name);
}
