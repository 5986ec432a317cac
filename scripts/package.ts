import { buildAll } from "./build/build-targets";
import { writeVsix } from "./build/write-vsix";
import { runScript } from "./run-script";

runScript(async () => {
	await buildAll({ release: true });
	await writeVsix({ quiet: false });
});
