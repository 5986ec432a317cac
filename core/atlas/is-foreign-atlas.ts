/** Other engines use the same extension: Defold for a list of images, Laya for JSON, and some for binary data. */
export function isForeignAtlas(text: string): boolean {
	return /^\s*[{<]/.test(text) || /^(?:images|animations) ?\{/m.test(text) || text.includes("\0");
}
