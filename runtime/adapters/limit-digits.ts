import type { Sequence } from "./spine-objects";

/** Makes an attachment loader refuse a sequence whose `digits` would have it pad a name until memory runs out. */
export function limitDigits<Loader extends object>(loader: Loader): Loader {
	for (const method of ["newRegionAttachment", "newMeshAttachment"]) {
		const create = Reflect.get(loader, method) as (...parameters: unknown[]) => unknown;
		Reflect.set(loader, method, (...parameters: unknown[]) => {
			// From 4.1 on, the sequence comes last.
			const digits = (parameters.at(-1) as Partial<Sequence> | null)?.digits ?? 0;
			if (digits > MOST_DIGITS) throw new RangeError(`A sequence pads its frame numbers to ${digits} digits.`);
			return create.apply(loader, parameters);
		});
	}
	return loader;
}

const MOST_DIGITS = 1000;
