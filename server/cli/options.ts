import { InvalidArgumentError, Option } from "commander";
import { parseColor } from "../../core/base/color";
import { ENGINES, type Engine } from "../../core/protocol/engine";
import { FORMAT_VERSIONS } from "../../core/protocol/version";

export function formatOption(formats: readonly string[]): Option {
	return new Option("--format <format>", "the form of the report").choices(formats).default("text");
}

export function atlasOption(): Option {
	return new Option("--atlas <file>", "use this atlas, not the one beside the rig");
}

export function skipOthersOption(): Option {
	return new Option("--skip-others", "for hooks: pass over named files that are not skeletons, or that are excluded");
}

export function rigOutputOption(): Option {
	return new Option(
		"-o, --output <file>",
		'the file to write, which may be the input, or "-" for standard output; a .skel is written as a binary',
	).makeOptionMandatory();
}

export function skinOption(): Option {
	return new Option("--skin <name>", "a skin to wear; repeat it to combine skins").argParser(collectText);
}

export function collectText(value: string, before: readonly string[] = []): readonly string[] {
	return [...before, value];
}

export function parseSeconds(value: string): number {
	const seconds = value.trim() === "" ? Number.NaN : Number(value);
	if (seconds >= 0 && Number.isFinite(Math.fround(seconds))) return seconds;
	throw new InvalidArgumentError("Use a number of seconds, 0 or more.");
}

export function collectSeconds(value: string, before: readonly number[] = []): readonly number[] {
	return [...before, parseSeconds(value)];
}

export function parseScale(value: string): number {
	if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value);
	throw new InvalidArgumentError("Use a number above 0.");
}

export function parseDistance(value: string): number {
	if (value.trim() !== "" && Number(value) >= 0 && Number.isFinite(Number(value))) return Number(value);
	throw new InvalidArgumentError("Use a number of world units, 0 or more.");
}

export function parseBackground(value: string): readonly number[] {
	const color = parseColor(value);
	if (!color) throw new InvalidArgumentError("Use six or eight hexadecimal digits, such as 202830.");
	return color;
}

export function parseRuntime(value: string): string {
	const known = FORMAT_VERSIONS.find((version) => value === version || value.startsWith(`${version}.`));
	if (!known) throw new InvalidArgumentError(`Use one of ${FORMAT_VERSIONS.join(", ")}.`);
	return known;
}

export function collectEngine(value: string, before: readonly Engine[] = []): readonly Engine[] {
	const engine = ENGINES.find((name) => name === value);
	if (!engine) throw new InvalidArgumentError("Use js (Pixi, Phaser), csharp (Unity) or cpp (Godot, Unreal, Defold).");
	return [...before, engine];
}

export function parseCount(value: string): number {
	if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Use a whole number, 0 or more.");
	return Number(value);
}
