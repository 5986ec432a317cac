import { parseArgs } from "node:util";
import { buildAll, buildTargets } from "./build/build-targets";
import { isTargetName, targetNames } from "./build/targets";
import { runScript } from "./run-script";

runScript(async () => {
	const { values, positionals } = parseArgs({ options: { release: { type: "boolean" } }, allowPositionals: true });
	const unknown = positionals.find((name) => !isTargetName(name));
	if (unknown) throw new Error(`There is no target "${unknown}". The targets are ${targetNames.join(", ")}.`);
	const mode = { release: values.release ?? false };
	await (positionals.length > 0 ? buildTargets(positionals.filter(isTargetName), mode) : buildAll(mode));
});
