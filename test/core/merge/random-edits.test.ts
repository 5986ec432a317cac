import { expect, test } from "vitest";
import { applyIntents } from "../../../core";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { newExport } from "../../support/new-export";
import { everything, expectSamePoses, play } from "../refactor/judge";
import { canBeDuplicated, chooser, meshesOf, partsOf } from "../refactor/trials";
import { merged } from "./merging";

const RUNS = Number(process.env.FUZZ_RUNS ?? 5);

// Where two edits can be made one after the other in either order, their merge must give just that.
test.each(Array.from({ length: RUNS }, (_, seed) => seed))("two random edits, seed %i", (seed) => {
	const choose = chooser(seed);
	const base = everything(FORMAT_VERSIONS[seed % FORMAT_VERSIONS.length]);
	const [one, other] = ["one", "other"].map((name) => acceptedEdit(base, name, choose));
	const theirs = seed % 3 === 0 ? newExport(other.text, seed).text : other.text;
	const { text, conflicts } = merged(base, one.text, theirs);
	const story = JSON.stringify([one.intent, other.intent, conflicts.map(({ place, message }) => [place, message])]);
	expect(
		conflicts.map(({ place }) => place),
		story,
	).not.toContain("");
	if (conflicts.length > 0) {
		expect(merged(base, one.text, theirs, { prefer: "theirs" }).conflicts).toEqual([]);
		return;
	}
	const [first, second] = [applyIntents(one.text, [other.intent]).text, applyIntents(other.text, [one.intent]).text];
	if (first === undefined || first !== second || theirs !== other.text || theirs === one.text) return;
	expect(() => expectSamePoses(play(first), play(text)), story).not.toThrow();
});

function acceptedEdit(base, name, choose) {
	const json = JSON.parse(base);
	const [bone, slot] = [json.bones.slice(1), json.slots].map((list) => () => choose(list));
	const part = () => choose(choose(partsOf(json).filter((parts) => parts.length > 0)));
	const intents = [
		(child = bone()) => ({ kind: "insertBone", name, parent: child.parent, child: child.name }),
		() => ({ kind: "moveBone", bone: bone().name, before: bone().name }),
		() => ({ kind: "insertSlot", name, bone: bone().name, before: slot().name }),
		() => ({ kind: "moveSlot", slot: slot().name, before: slot().name }),
		() => ({ kind: "retime", animation: choose(Object.keys(json.animations)), scale: 2 }),
		() => ({ kind: "addVertex", mesh: choose(meshesOf(json)).address, between: [0, 1] }),
		() => ({ kind: "delete", part: part() }),
		() => ({ kind: "rename", part: part(), name }),
		() => ({ kind: "duplicate", part: choose(partsOf(json).flat().filter(canBeDuplicated)), name }),
	];
	for (;;) {
		const intent = choose(intents)();
		const { text = base } = applyIntents(base, [intent]);
		if (text !== base) return { intent, text };
	}
}
