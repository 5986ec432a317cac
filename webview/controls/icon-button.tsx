import type { JSX } from "preact";

export interface IconButtonProps {
	/** A codicon's name. */
	readonly icon: string;
	readonly label: string;
	/** The key that does the same, for the tooltip. */
	readonly shortcut?: string;
	/** Makes the button a switch. */
	readonly pressed?: boolean;
	readonly disabled?: boolean;
	readonly onClick: () => void;
}

export function IconButton({ icon, label, shortcut, pressed, disabled, onClick }: IconButtonProps): JSX.Element {
	return (
		<button
			type="button"
			class="icon-button"
			aria-label={label}
			title={shortcut ? `${label} (${shortcut})` : label}
			aria-pressed={pressed}
			disabled={disabled}
			onClick={onClick}
		>
			<Icon name={icon} />
		</button>
	);
}

export function Icon({ name }: { readonly name: string }): JSX.Element {
	return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}
