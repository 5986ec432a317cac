import { CONFIG_FILE_NAME } from "../../core";

/** The names of the files that bear on every rig in and below their folder. */
export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE_NAME, "package.json"];
