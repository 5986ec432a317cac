export { binaryEditorVersion } from "../sniff/binary-version";
export { baseName, foldedName, isAtlasName, isImageName, mayBeSkeletonName } from "../sniff/file-names";
export { isSkeleton } from "../sniff/is-skeleton";
export { isZip, isZipName } from "../sniff/is-zip";
export { IS_LFS_POINTER, isLfsPointer } from "../sniff/lfs-pointer";
export { ENCODING_FAULTS, garbledAt, isWideText } from "../sniff/text-encoding";
