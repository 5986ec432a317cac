import { type Budgets, DEFAULT_BUDGETS } from "../protocol/budgets";
import type { Engine } from "../protocol/engine";
import type { Severity } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";

export const CONFIG_FILE_NAME = "rigscope.config.json";

/** The content of a config file. Globs and paths are relative to its folder. */
export interface Config {
	readonly runtime: FormatVersion | undefined;
	/** None when the config does not say. */
	readonly engines: readonly Engine[];
	/** By rule code. */
	readonly severities: ReadonlyMap<string, Severity | "off">;
	/** The first whose glob matches a rig counts. */
	readonly atlases: readonly { readonly glob: string; readonly file: string }[];
	readonly budgets: Budgets;
	readonly exclude: readonly string[];
}

export const DEFAULT_CONFIG: Config = {
	runtime: undefined,
	engines: [],
	severities: new Map(),
	atlases: [],
	budgets: DEFAULT_BUDGETS,
	exclude: [],
};
