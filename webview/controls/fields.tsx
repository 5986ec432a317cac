import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamped } from "../../core/base/numbers";
import "./fields.css";

interface FieldProps<Value> {
	readonly label: string;
	readonly value: Value;
	readonly onChange: (value: Value) => void;
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
	return (
		<label class="checkbox" title={label}>
			<input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
			<span class="ellipsis">{label}</span>
		</label>
	);
}

interface RangeProps extends FieldProps<number> {
	readonly min: number;
	readonly max: number;
	readonly step: number | "any";
}

/** Takes a number when the user has finished typing it, and brings it into range. */
export function NumberField({ label, value, onChange, min, max, step }: RangeProps): JSX.Element {
	const input = useRef<HTMLInputElement>(null);
	// A `value` property would wipe what is being typed whenever anything near it is rendered again.
	useLayoutEffect(() => {
		if (input.current) input.current.valueAsNumber = value;
	}, [value]);
	return (
		<input
			ref={input}
			type="number"
			class="text-field"
			aria-label={label}
			title={label}
			{...{ min, max, step }}
			onChange={({ currentTarget: field }) => {
				const typed = Number.isFinite(field.valueAsNumber) ? field.valueAsNumber : value;
				field.valueAsNumber = clamped(step === 1 ? Math.round(typed) : typed, min, max);
				onChange(field.valueAsNumber);
			}}
		/>
	);
}

export function Slider({ label, value, onChange, min, max, step }: RangeProps): JSX.Element {
	return (
		<input
			type="range"
			class="slider"
			aria-label={label}
			title={label}
			{...{ min, max, step, value }}
			onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
		/>
	);
}

export function FilterField({ label, text }: { readonly label: string; readonly text: Signal<string> }): JSX.Element {
	return (
		<input
			type="search"
			class="text-field"
			aria-label={label}
			placeholder={label}
			value={text.value}
			onInput={(event) => {
				text.value = event.currentTarget.value;
			}}
		/>
	);
}

export function matchesFilter(name: string, filter: string): boolean {
	return name.toLowerCase().includes(filter.trim().toLowerCase());
}

/** A field's `onChange` that writes to a signal. */
export function setter<Value>(field: Signal<Value>): (value: Value) => void {
	return (value) => {
		field.value = value;
	};
}
