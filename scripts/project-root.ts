import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot: string = dirname(dirname(fileURLToPath(import.meta.url)));

/** The absolute path of a file of this checkout, whatever the working folder is. */
export function inProject(...segments: readonly string[]): string {
	return join(projectRoot, ...segments);
}
