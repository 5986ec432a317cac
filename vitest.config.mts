import { resolve } from "node:path";
import { defineConfig, type Plugin, type TestProjectInlineConfiguration } from "vitest/config";

// code-server has no Windows build.
const codeServerRunsHere = process.platform !== "win32";
const unlessCodeServerRuns = (pattern: string): string[] => (codeServerRunsHere ? [] : [pattern]);
/** For tests that open no connection. Reading these would double the time that each process takes to start. */
const env = { NODE_EXTRA_CA_CERTS: "" };

export default defineConfig({
	plugins: [bindImportsOnce()],
	test: {
		globalSetup: "test/support/build-once.ts",
		setupFiles: "test/support/tune-worker.ts",
		testTimeout: 60_000,
		hookTimeout: 180_000,
		// Vitest would leave one core idle, which on two is half of them.
		maxWorkers: "100%",
		// The cores are all taken, so a collector's helper threads only get in the way, and memory is cheaper than time.
		execArgv: ["--single-threaded-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"],
		// No test mocks a module, so the files can share one load of the source.
		isolate: false,
		restoreMocks: true,
		// spine-core 4.0 has imports that Node cannot resolve until a bundler has seen them.
		deps: { optimizer: { ssr: { enabled: true, include: ["spine-core-4.0"] } } },
		projects: [
			project("unit", {
				include: ["test/**/*.test.ts"],
				exclude: ["test/{webview,editor,corpus,package}/**", ...unlessCodeServerRuns("**/install-code-server.test.ts")],
				env,
			}),
			project("corpus", { env }),
			project("webview"),
			project("package", { exclude: unlessCodeServerRuns("**/start.test.ts") }),
			project("editor", {
				exclude: unlessCodeServerRuns("**/!(extension-host).test.ts"),
				testTimeout: 180_000,
				expect: { poll: { timeout: 60_000, interval: 200 } },
			}),
		],
	},
});

/** Vitest reads each imported name through a getter, which makes the inner loops of core/json several times slower. */
function bindImportsOnce(): Plugin {
	const scanner = resolve(import.meta.dirname, "core/json");
	return {
		name: "bind-imports-once",
		enforce: "post",
		transform(code: string, id: string): { code: string; map: null } | undefined {
			if (!resolve(id).startsWith(scanner)) return undefined;
			return { code: code.replace(/^import (\{[^}]*\}) from (".*");$/gm, "const $1 = await import($2);"), map: null };
		},
	};
}

function project(name: string, options?: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration {
	return { extends: true, test: { name, include: [`test/${name}/**/*.test.ts`], ...options } };
}
