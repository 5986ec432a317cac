import { type Budgets, DEFAULT_BUDGETS } from "../protocol/budgets";
import type { Ignore, RequiredNames } from "../protocol/config";
import type { Engine } from "../protocol/engine";
import type { Severity, Span } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";

export const CONFIG_FILE_NAME = "rigscope.config.json";

/**
 * The content of a config file, over that of the one that it extends. The settings that hold globs are only its own,
 * since globs and paths are relative to its folder.
 */
export interface Config {
	readonly extends: (Span & { readonly path: string }) | undefined;
	readonly runtime: FormatVersion | undefined;
	/** None when the config does not say. */
	readonly engines: readonly Engine[];
	/** By rule code. */
	readonly severities: ReadonlyMap<string, Severity | "off">;
	/** The first whose glob matches a rig counts. */
	readonly atlases: readonly { readonly glob: string; readonly file: string }[];
	readonly budgets: Budgets;
	/** Whether a check of a folder takes in its binary skeletons. */
	readonly binaries: boolean;
	readonly exclude: readonly string[];
	readonly ignore: readonly Ignore[];
	readonly require: readonly { readonly glob: string; readonly names: RequiredNames }[];
}

export const DEFAULT_CONFIG: Config = {
	extends: undefined,
	runtime: undefined,
	engines: [],
	severities: new Map(),
	atlases: [],
	budgets: DEFAULT_BUDGETS,
	binaries: false,
	exclude: [],
	ignore: [],
	require: [],
};
