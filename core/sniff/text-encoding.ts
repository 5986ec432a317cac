/** How a file's text is stored. Whatever is neither UTF-8 nor UTF-16 is taken for Windows-1252. */
export type TextEncoding =
	"utf-8" | "utf-8-bom" | "utf-16le" | "utf-16le-bom" | "utf-16be" | "utf-16be-bom" | "windows-1252";
