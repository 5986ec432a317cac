import { FORMAT_VERSIONS, type FormatVersion } from "../protocol/version";

/** The versions that something exists in. Both ends count, and an absent end is open. */
export interface VersionRange {
	readonly since?: FormatVersion;
	readonly until?: FormatVersion;
}

export function isAtLeast(version: FormatVersion, other: FormatVersion): boolean {
	return FORMAT_VERSIONS.indexOf(version) >= FORMAT_VERSIONS.indexOf(other);
}

export function existsIn({ since, until }: VersionRange, version: FormatVersion): boolean {
	return (since === undefined || isAtLeast(version, since)) && (until === undefined || isAtLeast(until, version));
}

/** Each value is made when it is first asked for, since most processes see one version. The record cannot be listed. */
export function byVersion<T>(make: (version: FormatVersion) => T): Readonly<Record<FormatVersion, T>> {
	return Object.assign(Object.create(UNMADE), { make });
}

const UNMADE = {};
for (const version of FORMAT_VERSIONS) {
	Object.defineProperty(UNMADE, version, {
		get(): unknown {
			const value = this.make(version);
			Object.defineProperty(this, version, { value });
			return value;
		},
	});
}

/** "3.8", "4.1 and later", "4.2 and earlier". */
export function describeVersions(range: VersionRange): string {
	const versions = FORMAT_VERSIONS.filter((version) => existsIn(range, version));
	if (versions.length <= 2) return versions.join(" and ");
	return range.until === undefined ? `${versions[0]} and later` : `${versions[0]} to ${versions.at(-1)}`;
}
