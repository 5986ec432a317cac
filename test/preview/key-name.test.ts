import { expect, test } from "vitest";
import { keyName } from "../../webview/controls/key-name";

// Each is the key's place, what it types, and the shortcut that it must be.
test.each([
	["US", "KeyF f F, Digit0 0 0, Digit0 ) ), Equal + +, Numpad0 0 0, ArrowUp ArrowUp ArrowUp"],
	["Russian", "KeyF а F, KeyZ Я Z, Comma б ,, Period ю ., Slash . ."],
	["Greek", "KeyW ς W, KeyB β B"],
	["Hebrew", "KeyW ' W, KeyD ג D"],
	["Arabic and Persian", "KeyB لا B, Digit0 ۰ 0"],
	["Thai and Hindi", "Digit0 จ 0, Minus ข -, KeyS े S"],
	["Korean", "KeyF ㄹ F, KeyL Process L"],
	["AZERTY", "KeyQ a A, KeyA q Q, KeyW z Z, KeyZ w W, KeyM , ,, Comma ; ;, Digit6 - -, Minus ) ), Digit0 à 0"],
	["Dvorak", "KeyY f F, KeyF u U, KeyW , ,, KeyE . ., Comma w W, Slash z Z, KeyZ ; ;"],
	["German and Bépo", "KeyY z Z, Minus ß ß, KeyW é é, Equal Dead Dead"],
])("shortcuts on a keyboard that is %s", (_, presses) => {
	for (const [code, key, name] of presses.match(/\w+ \S+ \S+?(?=, |$)/g).map((press) => press.split(" "))) {
		expect(keyName({ code, key, shiftKey: false }), `${code} ${key}`).toBe(name);
	}
});
