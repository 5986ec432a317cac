import type { JSX } from "preact";
import { Icon } from "./icon-button";

export interface Choice<Value> {
	readonly value: Value;
	readonly label: string;
}

export interface PickerProps<Value> {
	readonly label: string;
	readonly choices: readonly Choice<Value>[];
	readonly value: Value;
	readonly onPick: (value: Value) => void;
	readonly disabled?: boolean;
}

/** A drop-down list. It goes by position, because any text at all may be a name in a rig. */
export function Picker<const Value>({ label, choices, value, onPick, disabled }: PickerProps<Value>): JSX.Element {
	return (
		<span class="picker">
			<select
				aria-label={label}
				title={label}
				disabled={disabled}
				onChange={({ currentTarget: select }) => {
					const choice = choices[select.selectedIndex];
					// It shows `value` until that changes, which for a menu of actions is never.
					select.selectedIndex = choices.findIndex((shown) => shown.value === value);
					if (choice) onPick(choice.value);
				}}
			>
				{choices.map((choice) => (
					<option key={choice.value} value={String(choice.value ?? "")} selected={choice.value === value}>
						{choice.label}
					</option>
				))}
			</select>
			<Icon name="chevron-down" />
		</span>
	);
}

export function namedChoices(names: readonly string[]): Choice<string>[] {
	return names.map((name) => ({ value: name, label: name }));
}
