import { defineConfig } from "vitest/config";

export default defineConfig({
	test: {
		include: ["test/**/*.test.ts"],
		testTimeout: 60_000,
		// spine-core 4.0 has imports that Node cannot resolve until a bundler has seen them.
		server: { deps: { inline: [/spine-core/] } },
	},
});
