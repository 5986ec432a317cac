// How a JsonSink keeps its values. The build inlines constants only from a file that imports nothing.

// The parts of a cell. FIRST and LAST are a container's children, the ends of a run of floats, or an index in `texts`.
export const KIND = 0;
export const FIRST = 1;
export const LAST = 2;
export const NEXT = 3;
/** An open container has nothing after it yet, and notes there how many floats came before it. */
export const FLOATS_BEFORE = 3;
export const PARENT = 4;
export const CELL = 5;

// The kinds of cell, containers first.
export const OBJECT = 0;
export const ARRAY = 1;
export const FLOATS = 2;
export const PRINTED = 3;
export const FLOAT = 4;
export const STRING = 5;
export const LITERAL = 6;

// Roughly how many characters of text a value takes beside its name, and a float in an array.
export const VALUE_SIZE = 12;
export const FLOAT_SIZE = 6;
