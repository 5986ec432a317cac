import { nearestName } from "../../../core/text/nearest-name";
import { quote } from "../../../core/text/quote";
import { listed } from "../../../core/text/wording";
import { CommandError } from "../command-error";

const MOST_NAMES_LISTED = 12;

/** Throws, with the nearest name or a list of them, when a rig lacks an animation or a skin. */
export function requireName(path: string, kind: string, name: string, names: readonly string[]): void {
	if (names.includes(name)) return;
	const nearest = nearestName(name, names);
	const shown = names.slice(0, MOST_NAMES_LISTED).map(quote);
	if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
	const help = nearest === undefined ? `it has ${listed(shown, "and") || "none"}` : `did you mean ${quote(nearest)}?`;
	throw new CommandError(`${path} has no ${kind} ${quote(name)}; ${help}`);
}
