import type { Engine } from "./engine";
import type { FormatVersion } from "./version";

/** One item of `ignore`. It hides a rule's problems at and under `pointer`, in the files that match `files`. */
export interface Ignore {
	readonly rule: string;
	readonly files?: string | undefined;
	readonly pointer?: string | undefined;
}

export const REQUIRED_KINDS = ["animations", "skins", "slots", "bones", "events"] as const;

/** The names that a game's code uses. */
export type RequiredNames = { readonly [Kind in (typeof REQUIRED_KINDS)[number]]?: readonly string[] };

export type ConfigChange =
	// Null removes the setting.
	| { readonly setting: "runtime"; readonly value: FormatVersion | null }
	| { readonly setting: "engines"; readonly value: readonly Engine[] | null }
	// These add to what is there.
	| { readonly setting: "ignore"; readonly value: Ignore }
	| { readonly setting: "require"; readonly glob: string; readonly value: RequiredNames };

/** The kind of the code action that writes `require` from a rig. */
export const REQUIRE_NAMES = "source.requireNames.rigscope";
