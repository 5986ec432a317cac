// The WebAssembly scanner imports this file too, so it holds only constants. It imports nothing, since only then does the
// bundler write a constant into its uses.

export const STRIDE = 4;
// The cells of an entry, after its head.
export const START = 1;
export const END = 2;
export const EXTENT = 3;

/** How many containers may be open at once. */
export const MAX_DEPTH = 256;

// An entry's head holds its kind in the low bits, then its flags, then the id of its name.
export const OBJECT = 0;
export const ARRAY = 1;
/** An array of nothing but numbers, as one entry. */
export const NUMBERS = 2;
export const STRING = 3;
export const NUMBER = 4;
export const BOOLEAN = 5;
export const NULL = 6;
/** Where a value belongs and the text is none. */
export const INVALID = 7;
export const KIND_MASK = 7;

/** A string that is more than the text between two quotes. */
export const ESCAPED = 1 << 3;
/** A number, or an array with one, that may reach 1e9. */
export const LARGE = 1 << 4;
/** A value that a syntax error lies directly in, so that it may not be what its author meant. */
export const DAMAGED = 1 << 5;
/** A member that readers pass over: it has no name, or a later one has the same. */
export const SHADOWED = 1 << 6;
/** A section that has been scanned again since, into a tape of its own. */
export const REPLACED = 1 << 7;

export const NAME_SHIFT = 8;
/** The id for an item, the root, or a member that lacks its name. */
export const NO_NAME = 0;

// A short number is packed in one int32: its digits, then one more than how many are decimals, then its sign.
export const NOT_PACKED = 0;
export const DIGITS_SHIFT = 5;
export const MOST_DECIMALS = 14;
