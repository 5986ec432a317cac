/** In pixels. */
export const DEFAULT_SIZE = 512;
