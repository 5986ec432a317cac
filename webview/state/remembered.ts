import { type Signal, signal } from "@preact/signals";
import type { SavedView } from "../../core/protocol/panel-messages";

export type Guard<Value> = (value: unknown) => value is Value;

const fields = new Map<string, { readonly field: Signal<unknown>; readonly restore: (saved: unknown) => void }>();
const resets: (() => void)[] = [];

/** A signal that is kept for each rig. `name` is stored, so it must keep its meaning in every later release. */
export function remembered<Value>(name: string, initial: Value, isValid: Guard<Value>): Signal<Value> {
	const field = signal(initial);
	fields.set(name, {
		field,
		restore: (saved) => {
			field.value = isValid(saved) ? saved : initial;
		},
	});
	return field;
}

/** A signal that goes back to its initial value when another rig opens. */
export function perRig<Value>(initial: Value): Signal<Value> {
	const field = signal(initial);
	resets.push(() => {
		field.value = initial;
	});
	return field;
}

export function currentView(): SavedView {
	return Object.fromEntries([...fields].map(([name, { field }]) => [name, field.value]));
}

export function restoreView(view: SavedView): void {
	for (const reset of resets) reset();
	for (const [name, { restore }] of fields) restore(view[name]);
}
