import type { PageImage } from "../../atlas/art";
import type { MeantAtlas } from "../../atlas/as-meant";
import type { Problem, Span } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import type { TextEncoding } from "../../sniff/text-encoding";
import type { RuleInfo } from "../rule";

/** A rule whose problems lie in an atlas file. Its examples are atlas text, beside a 64 × 32 image named flag.png. */
export interface AtlasRule extends RuleInfo {
	checkAtlas(context: AtlasContext): void;
}

export interface AtlasContext {
	readonly atlas: MeantAtlas;
	/** By page name. */
	readonly images: ReadonlyMap<string, PageImage>;
	readonly encoding: TextEncoding;
	/** The rigs that use the atlas, as far as they are known. */
	readonly users: readonly AtlasUser[];
	report(span: Span, message: string, details?: Pick<Problem, "fix" | "related">): void;
}

export interface AtlasUser {
	readonly version: FormatVersion;
	readonly regions: ReadonlySet<string>;
}

/** The 3.8 runtime trims names and takes a page's size from its image, so it forgives what later ones do not. */
export function isOnlyFor38(users: readonly AtlasUser[]): boolean {
	return users.length > 0 && users.every(({ version }) => TRAITS.oldAtlasReader[version]);
}
