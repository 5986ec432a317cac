/** The version, such as "4.2", of the official Spine packages in a package.json. Undefined for none or several. */
export function runtimeOfPackage(manifestText: string): string | undefined {
	const versions = new Set<string>();
	for (const [name, range] of dependenciesIn(manifestText)) {
		const alias = /^npm:(.+)@(.*)$/.exec(range);
		if (!(alias?.[1] ?? name).startsWith("@esotericsoftware/spine-")) continue;
		const version = ONE_VERSION.exec(alias?.[2] ?? range)?.[1];
		if (version === undefined) return undefined;
		versions.add(version);
	}
	return versions.size === 1 ? [...versions][0] : undefined;
}

/** `^4.2.0` admits 4.3, but 4.2 is what its author installed. `latest` and `>=4.1` say nothing. */
const ONE_VERSION = /^\s*[~^=v]*\s*(\d+\.\d+)(?:\.[\w*.+-]+)?\s*$/;

const DEPENDENCY_GROUPS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

function dependenciesIn(manifestText: string): [name: string, range: string][] {
	try {
		const manifest: Record<string, object | undefined> = JSON.parse(manifestText);
		return DEPENDENCY_GROUPS.flatMap((group) => Object.entries(manifest[group] ?? {})).map(([name, range]) => [
			name,
			String(range),
		]);
	} catch {
		// A broken package.json is for npm to report.
		return [];
	}
}
