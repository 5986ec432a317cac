import type { Uri } from "vscode";

export function fileName({ path }: Uri): string {
	return path.slice(path.lastIndexOf("/") + 1);
}

export function isBinaryName({ path }: Uri): boolean {
	return /\.skel(?:\.bytes)?$/i.test(path);
}
