import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { inProject } from "../../scripts/project-root";

export const CORPUS = inProject("../shared/corpus");

/** The 4.x exports whose name ends in `extension`, each with the first atlas in its folder. */
export function posableExports(extension: "json" | "skel") {
	const names = globSync(`4.*/*/*.${extension}`, { cwd: CORPUS }).sort();
	if (names.length === 0) throw new Error(`There are no exports in ${CORPUS}.`);
	return names.map((name) => {
		const path = join(CORPUS, name);
		const atlasName = readdirSync(dirname(path))
			.sort()
			.find((file) => file.endsWith(".atlas"));
		const atlas = atlasName ? readFileSync(join(dirname(path), atlasName), "utf8") : null;
		return { name, path, version: name.slice(0, 3), atlas };
	});
}
