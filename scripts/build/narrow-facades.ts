import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "esbuild";

/**
 * esbuild splits by file, so whatever imports a facade would load all that any command takes from it. This gives each
 * importer a copy of the facade that re-exports only the names which it imports.
 */
export const narrowFacades: Plugin = {
	name: "narrow-facades",
	setup(build): void {
		build.onResolve({ filter: /^[./]+\/(core|runtime)$/ }, async ({ path, resolveDir, importer }) => {
			const imports = (await readFile(importer, "utf8")).matchAll(/import \{([^}]*)\} from "([^"]*)"/g);
			const names = [...imports].flatMap(([, list, from]) => (from === path && list?.match(NAME)) || []);
			return { path: join(resolveDir, path, "index.ts"), suffix: `?${names.join("&")}` };
		});
		build.onLoad({ filter: /(core|runtime)[\\/]index\.ts$/ }, async ({ path, suffix }) => {
			const wanted = new Set(suffix.split(/[?&]/));
			const contents = (await readFile(path, "utf8")).replace(
				/^export (\{[^}]*\}|\* as \w+) from .*/gm,
				(statement, names: string) => (names.match(NAME)?.some((name) => wanted.has(name)) ? statement : ""),
			);
			return { contents, loader: "ts" };
		});
	},
};

const NAME = /\b(?!type\b|as\b)\w+/g;
