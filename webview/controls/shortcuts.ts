import { COMMANDS, type Command } from "./commands";

const commandsByKey = new Map(
	Object.values<Command>(COMMANDS).flatMap((command) => command.keys.map((key) => [key, command])),
);

/** Runs the command of each key that is pressed, unless the key belongs to the focused control or to VS Code. */
export function listenForShortcuts(): void {
	document.addEventListener("keydown", (event) => {
		if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
		const key = keyName(event.key);
		const command = commandsByKey.get(key);
		if (!command || (event.target instanceof Element && usesKey(event.target, key))) return;
		event.preventDefault();
		command.run(event.shiftKey);
	});
}

function keyName(key: string): string {
	if (key === " ") return "Space";
	return key.length === 1 ? key.toUpperCase() : key;
}

function usesKey(control: Element, key: string): boolean {
	if (key === "Escape") return control.ownerDocument.querySelector(":popover-open") !== null;
	if (control.matches(".scrub-bar input")) return false;
	if (control.matches("button, summary, [type=checkbox]")) return key === "Space";
	if (control.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(key);
	return control.matches("input, select, textarea");
}
