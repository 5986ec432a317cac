import { posix } from "node:path";

/** The relative links and pictures in a package's pages that lead to no file of it. `files` is by path. */
export function brokenLinks(files: ReadonlyMap<string, Uint8Array>) {
	return [...files]
		.filter(([path]) => path.endsWith(".md"))
		.flatMap(([page, content]) =>
			(new TextDecoder().decode(content).match(/(?<=\]\()(?!\w+:)[^)#\s]+/g) ?? []).map((link) => ({ page, link })),
		)
		.filter(({ page, link }) => !files.has(posix.join(posix.dirname(page), link)));
}
