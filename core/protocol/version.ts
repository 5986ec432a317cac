/** The format versions that Rigscope reads, oldest first. */
export const FORMAT_VERSIONS = ["3.8", "4.0", "4.1", "4.2", "4.3"] as const;

export type FormatVersion = (typeof FORMAT_VERSIONS)[number];

/** The versions whose official runtime ships with Rigscope. */
export type RuntimeVersion = Exclude<FormatVersion, "3.8">;
