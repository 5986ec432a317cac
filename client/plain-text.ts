/** Keeps a name such as `[x](command:y)` or `$(bug)` from turning into a link in a notification or an icon in a list. */
export function plainText(text: string): string {
	return text.replace(/([\]$])\(/g, "$1\u200b(");
}
