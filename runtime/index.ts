/**
 * The official Spine runtimes behind one interface: a scene and a time in, a `Frame` out, whatever the version.
 * The server imports this file and no other of runtime/. Importing it loads no Spine runtime: `loadPoser` does.
 */

// Posing. Get a Poser for a rig's version, `load` a scene, then ask it for a `pose` or its `costs`.

export { COST_LABELS, type Cost, type WorstFrame } from "./costs/cost";
export type { Frame, Rgba } from "./frame";
export { loadPoser } from "./load-poser";
export { PHYSICS_TIME_LIMIT, type Poser } from "./poser";

// Comparing. `diffRigs` plays two loaded rigs side by side, and `listDifferences` words the result for people.

export { type Measurement, measureConversion, type Sighting } from "./bake/measure-conversion";
export { type DiffOptions, diffRigs, diffWithNothing } from "./diff/diff-rigs";
export type { DiffSide } from "./diff/diff-side";
export { listDifferences } from "./diff/list-differences";
export { SPARED_SKINS } from "./diff/outfit-rota";
export { hasDifferences, type PoseDiff, type RigDiff } from "./diff/rig-diff";

// Drawing without a GPU. Make a `pageTexture` of each image, then `drawFrame` into a `Raster`.

export { boundsOf, isVisibleSurface } from "./drawing/bounds";
export { looseAtlas } from "./drawing/loose-atlas";
export { pastePixels, unpremultiply } from "./drawing/pixels";
export { drawFrame } from "./raster/draw-frame";
export { drawWireframe } from "./raster/draw-wireframe";
export { Raster, type RasterView } from "./raster/raster";
export { pageTexture, type Texture } from "./raster/texture";
