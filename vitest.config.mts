import { defineConfig } from "vitest/config";

export default defineConfig({
	test: {
		testTimeout: 60_000,
		hookTimeout: 120_000,
		// spine-core 4.0 has imports that Node cannot resolve until a bundler has seen them.
		server: { deps: { inline: [/spine-core/] } },
		projects: [
			{
				extends: true,
				test: {
					name: "unit",
					include: ["test/**/*.test.ts"],
					exclude: ["test/{webview,editor,corpus,package}/**"],
					globalSetup: "test/support/build-once.ts",
				},
			},
			{
				extends: true,
				test: { name: "corpus", include: ["test/corpus/**/*.test.ts"], globalSetup: "test/support/build-once.ts" },
			},
			{
				extends: true,
				test: { name: "webview", include: ["test/webview/**/*.test.ts"], globalSetup: "test/support/build-once.ts" },
			},
			{
				extends: true,
				test: {
					name: "editor",
					include: ["test/editor/**/*.test.ts"],
					globalSetup: "test/support/build-once.ts",
					testTimeout: 180_000,
					// An editor keeps two cores busy, so these run last and one at a time.
					fileParallelism: false,
					sequence: { groupOrder: 1 },
				},
			},
		],
	},
});
