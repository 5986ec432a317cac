/** The versions whose official runtime ships with Rigscope, oldest first. */
export const RUNTIME_VERSIONS = ["4.0", "4.1", "4.2", "4.3"] as const;

export type RuntimeVersion = (typeof RUNTIME_VERSIONS)[number];

/** The format versions that Rigscope reads, oldest first. */
export const FORMAT_VERSIONS = ["3.8", ...RUNTIME_VERSIONS] as const;

export type FormatVersion = (typeof FORMAT_VERSIONS)[number];
