/**
 * The one door into core, for the language server and the command line. Text goes in and plain data comes out:
 * nothing here reads a file or loads a Spine runtime. A position is an offset in UTF-16 units, and bad input gives a
 * problem or a refusal, never an exception. Keep this file to re-exports: the build loads only those that are used.
 */

// A rig. Make a RigAnalysis of its text, and `check` it, or hand it to the functions below.

export * as editor from "./facade/editor";
export * as preview from "./facade/preview";
export * as refactoring from "./facade/refactoring";
export { RigAnalysis } from "./facade/rig-analysis";
export { sceneOf } from "./facade/scene-of";
export type { TypedIntent } from "./refactor/registry";

// Its problems, and their fixes.

export { combineFixes } from "./rules/combine-fixes";
export { fixAll } from "./rules/fix-all";
export { explainRule } from "./rules/registry";
export type { CheckOptions } from "./rules/rule";

// Its art. The caller reads the files, and passes what it found to `check`.

export { type AtlasArt, type LooseArt, MAX_PAGES, type NoArt, type PageImage } from "./atlas/art";
export { asMeant } from "./atlas/as-meant";
export type { Atlas, AtlasPage } from "./atlas/atlas";
export { chooseAtlas, chooseOtherAtlases, isNamedLike, isNamesake, isTwin } from "./atlas/choose-atlas";
export { isForeignAtlas } from "./atlas/damage";
export { isPremultiplied } from "./atlas/is-premultiplied";
export { parseAtlas } from "./atlas/parse-atlas";
export { checkAtlas, dependsOnUsers } from "./rules/check-atlas";
export type { AtlasUser } from "./rules/rule";

// Its project: rigscope.config.json and package.json.

export { CONFIG_FILE_NAME, type Config, DEFAULT_CONFIG } from "./config/config";
export { parseConfig } from "./config/parse-config";
export { runtimeOfPackage } from "./config/runtime-of-package";

// What a file is, by its name or its content.

export { binaryEditorVersion, sniffBinary } from "./sniff/binary-version";
export { baseName, isAtlasName, isImageName, mayBeSkeletonName } from "./sniff/file-names";
export { foldedName } from "./sniff/folded-name";
export { isSkeleton } from "./sniff/is-skeleton";
export { IS_LFS_POINTER, isLfsPointer } from "./sniff/lfs-pointer";
export { ENCODING_FAULTS, garbledAt, isWideText, type TextEncoding } from "./sniff/text-encoding";

// Any text.

export { applyEdits } from "./text/apply-edits";
export { nearestName } from "./text/nearest-name";
export { SourceText } from "./text/source-text";
