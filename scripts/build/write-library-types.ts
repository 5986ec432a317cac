import { readFile, writeFile } from "node:fs/promises";
import { inProject } from "../project-root";

/** The published types are one file that imports nothing, once for each module system. */
export async function writeLibraryTypes(): Promise<void> {
	const read = (name: string): Promise<string> => readFile(inProject("server/library", name), "utf8");
	const declarations = (await read("public-types.ts")).replace(/^.*\{ Intent \}.*\n/gm, "");
	const types = `${declarations}\n${await read("intent-type.ts")}`;
	await writeFile(inProject("dist/library/index.d.mts"), types);
	await writeFile(inProject("dist/library.d.cts"), types);
}
