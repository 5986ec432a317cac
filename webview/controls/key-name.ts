/**
 * A key as shortcuts name it: as `KeyboardEvent.key` does, with letters in upper case. A Latin layout such as AZERTY or
 * Dvorak goes by what the key types. Any other has no "F" to type, so it goes by what the key is on a US keyboard.
 */
export function keyName(event: Pick<KeyboardEvent, "key" | "code" | "shiftKey">): string {
	const { key, code } = event;
	if (key === " ") return "Space";
	const usKey = /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? US_PUNCTUATION[code];
	if (usKey && goesByPlace(event)) return usKey;
	return /^[a-z]$/.test(key) ? key.toUpperCase() : key;
}

const US_PUNCTUATION: Readonly<Record<string, string>> = { Comma: ",", Period: ".", Minus: "-", Equal: "=" };

function goesByPlace({ key, code, shiftKey }: Parameters<typeof keyName>[0]): boolean {
	// An input method, as for Korean or Japanese, hides what the key types.
	if (key === "Process" || /[^\p{Script=Latin}\p{Script=Common}]/u.test(key)) return true;
	// French and Czech have accented letters in the row of digits.
	if (code.startsWith("Digit")) return /^\p{Letter}$/u.test(key);
	// Hebrew has an apostrophe there.
	return code === "KeyW" && !shiftKey && /^['׳]$/.test(key);
}
