export { compare as compareWithOfficial } from "../webview/frame-renderer-entry";
export { compare as compareWithRaster } from "../webview/raster-entry";
