export { binaryEditorVersion, sniffBinary } from "../sniff/binary-version";
export { baseName, isAtlasName, isImageName, mayBeSkeletonName } from "../sniff/file-names";
export { foldedName } from "../sniff/folded-name";
export { isSkeleton } from "../sniff/is-skeleton";
export { IS_LFS_POINTER, isLfsPointer } from "../sniff/lfs-pointer";
export { ENCODING_FAULTS, garbledAt, isWideText } from "../sniff/text-encoding";
