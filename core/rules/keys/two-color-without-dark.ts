import { quote } from "../../base/wording";
import { setField } from "../fixes";
import type { Rule } from "../rule";

export const twoColorWithoutDark: Rule = {
	code: "two-color-without-dark",
	severity: "error",
	effect: "breaks",
	what: "A slot has two-colour keys, but no `dark` colour of its own.",
	why: "The rig loads, and the runtime throws with no location when the animation plays.",
	example: {
		at: "/animations/wave/slots/cloth",
		bad: '{ "rgba2": [ { "light": "ff0000ff", "dark": "000040" } ] }',
		good: '{ "rgba": [ { "color": "ff0000ff" } ] }',
	},
	check: {
		timeline({ group, kind, node, target: [name] }, { rig, report }): void {
			const slot = group === "slots" && kind.channels.at(-1)?.field === "dark" ? rig.slots.get(name) : undefined;
			if (!slot || slot.hasDark) return;
			report({
				at: node,
				part: "name",
				message: `Slot ${quote(slot.name)} has two-colour keys but no "dark" colour; the runtime throws on playing them.`,
				related: { at: slot.node, message: "The slot." },
				fix: () => ({ ...setField(slot.node, "dark", "000000", true), title: "Give the slot a dark colour of black" }),
			});
		},
	},
};
