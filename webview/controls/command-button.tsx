import type { JSX } from "preact";
import type { Command } from "./commands";
import { IconButton, type IconButtonProps } from "./icon-button";

interface CommandButtonProps extends Pick<IconButtonProps, "icon" | "pressed" | "disabled"> {
	readonly command: Command;
	readonly label?: string;
}

export function CommandButton({ command, label = command.label, ...rest }: CommandButtonProps): JSX.Element {
	const shortcut = command.keys[0]?.replace(/^Arrow(.+)/, "$1 Arrow");
	return <IconButton {...rest} label={label} shortcut={shortcut} onClick={() => command.run(false)} />;
}
