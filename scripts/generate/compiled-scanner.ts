import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inProject } from "../project-root";

/** core/json/wasm as WebAssembly, in a source file, so that no bundler or test runner needs to be told of it. */
export function compiledScanner(): string {
	const [compiler, outFile] = [inProject("node_modules/assemblyscript/bin/asc.js"), inProject(".cache/scan.wasm")];
	const options = ["-O3", "--runtime", "stub", "--outFile", outFile];
	// The compiler would start Node again to get the first flag, and spend seconds on optimising itself without the second.
	const flags = ["--enable-source-maps", "--liftoff-only"];
	execFileSync(process.execPath, [...flags, compiler, "scan.ts", ...options], { cwd: inProject("core/json/wasm") });
	return `// \`npm run generate\` compiles this from the folder \`wasm\`.

export const COMPILED_SCANNER =
	"${readFileSync(outFile, "base64")}";
`;
}
