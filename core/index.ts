/**
 * The one door into core, for the language server and the command line. Text goes in and plain data comes out:
 * nothing here reads a file or loads a Spine runtime. A position is an offset in UTF-16 units, and bad input gives a
 * problem or a refusal, never an exception. Keep this file to re-exports: the build loads only those that are used.
 */

// A rig. Make a RigAnalysis of its text. `check` it, or hand it to `sceneOf` for a runtime to pose, to `editor` for
// hovers and their like, to `preview` for the way between text and picture, and to `refactoring` for an intent's edits.
// `conversion` has what a change of version needs besides its intent: baking, and the atlas's layout.

export * as conversion from "./facade/conversion";
export * as editor from "./facade/editor";
export * as preview from "./facade/preview";
export * as refactoring from "./facade/refactoring";
export { RigAnalysis } from "./facade/rig-analysis";
export { sceneOf, scenesOf } from "./facade/scene-of";

// Whole texts, for scripts: made from images, edited by intents, or laid out.

export { formatText } from "./features/format-document";
export { mergeRigs } from "./merge/merge-rigs";
export { createRig, type NewRigImage } from "./new-rig/create-rig";
export { applyIntents, applyIntentsInSteps } from "./refactor/apply-intents";
export { copyAnimations } from "./refactor/copy/copy-animations";
export { describeIntents } from "./refactor/describe-intents";
export type { Origin } from "./rig/rig";

// A binary skeleton is one more spelling of the JSON: `decode` gives its text, and `encode` the bytes of an analysis.

export * as binary from "./facade/binary";

// Its problems, and their fixes.

export { combineFixes } from "./rules/combine-fixes";
export { fixAll } from "./rules/fix-all";
export { explainRule } from "./rules/registry";
export type { AtlasUser, CheckOptions } from "./rules/rule";

// Its art. The caller reads the files, has `atlases` parse, choose and check them, and passes the art to the rig's check.

export type { AlphaSample, AtlasArt, LooseArt, NoArt, PageImage } from "./atlas/art";
export type { Atlas, AtlasPage } from "./atlas/atlas";
export type { ImageRequest, RegionImage, RegionImages } from "./atlas/region-image";
export * as atlases from "./facade/atlases";

// A zip that holds rigs and their art, unpacked in memory.

export * as bundles from "./facade/bundles";

// Its project: rigscope.config.json and package.json.

export { CONFIG_FILE_NAME, type Config, DEFAULT_CONFIG } from "./config/config";
export { editConfig } from "./config/edit-config";
export { parseConfig } from "./config/parse-config";
export { runtimeOfPackage } from "./config/runtime-of-package";

// Any file. `sniff` tells what it is, by its name or its content.

export * as sniff from "./facade/sniff";
export type { TextEncoding } from "./sniff/text-encoding";
export { applyEdits } from "./text/apply-edits";
export { nearestName } from "./text/nearest-name";
export { SourceText } from "./text/source-text";
