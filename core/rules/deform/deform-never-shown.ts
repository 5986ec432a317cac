import { memoisedByName } from "../../base/memoised";
import { capitalised, quote } from "../../base/wording";
import { insertChildren, insertMember } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import { printInside } from "../../json/print-inside";
import type { Motion } from "../../motion/motion";
import type { Fix, TextEdit } from "../../protocol/problem";
import { attachmentsInSlot, describeAttachment } from "../../rig/attachments";
import { heirsOf, linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { ancestry, attachmentAddressOf, type Timeline } from "../../rig/timelines";
import { layoutOf } from "../../rig/vertices";
import { renameTo, setField } from "../fixes";
import type { Rule } from "../rule";

export const deformNeverShown: Rule = {
	code: "deform-never-shown",
	severity: "suspicion",
	effect: "harmless",
	what: "An animation deforms an attachment that its slot never shows, in the setup pose or by a key. It is not reported when what the slot does show is deformed too.",
	why: "The keys do nothing, unless the game or another animation puts the attachment in the slot.",
	example: {
		at: "/animations/rest/slots/cloth/attachment",
		bad: '[ { "name": "sail" } ]',
		good: '[ { "name": "sail" }, { "time": 0.2, "name": "flag" } ]',
	},
	check: {
		deformInMotion(deform, { rig, motion, report }): void {
			const { attachment, timeline, runs } = deform;
			const run = runs[0];
			// A slider may show it, from an animation of its own.
			if (!attachment || !run || rig.constraintsByKind.slider.all.length > 0) return;
			const shown = shownIn(motion, attachment.slot, rig);
			if (shown.has(attachment.key) || linkOf(rig, attachment)?.inherits) return;
			if (heirsOf(rig, attachment).some(({ slot, key }) => shownIn(motion, slot, rig).has(key))) return;
			if (isExcused(motion, attachment.slot, rig)) return;
			const [first] = shown;
			const instead = first === undefined ? "is empty" : `shows ${quote(first)}`;
			report({
				at: timeline.node,
				part: "name",
				message: `${capitalised(describeAttachment(attachment))} is deformed, but this animation never shows it: slot ${quote(attachment.slot)} ${instead}.`,
				moment: {
					animation: motion.animation.name,
					time: run.key.time,
					slot: attachment.slot,
					attachment: attachmentAddressOf(timeline),
				},
				fix: () =>
					[showFromStart(attachment, timeline), moveKeys(attachment, timeline, [...shown], rig)].filter(
						(fix) => fix !== undefined,
					),
			});
		},
	},
};

/** The keys of the attachments that the slot shows at any time. */
const shownIn = memoisedByName((motion: Motion, slot, rig: Rig): ReadonlySet<string> => {
	const keys = motion.timelinesOfSlot(slot).find(({ kind }) => kind.name === "attachment")?.keys ?? [];
	const setup = keys[0]?.time === 0 ? undefined : rig.slots.get(slot)?.node.member("attachment");
	const names = [setup?.string, ...keys.map(({ node }) => node.member("name")?.string)];
	return new Set(names.filter((name): name is string => Boolean(name)));
});

const isExcused = memoisedByName((motion: Motion, slot, rig: Rig): boolean => {
	const shown = shownIn(motion, slot, rig);
	const deformed = motion.timelinesOfSlot(slot).filter(({ kind }) => kind.name === "deform");
	// Animators key every mouth of a face alike, for the game to choose from.
	if (deformed.some(({ target }) => shown.has(target[2] ?? ""))) return true;
	// A name that is in no skin has a problem of its own.
	return [...shown].some((key) => !attachmentsInSlot(rig, slot).has(key));
});

function showFromStart({ slot, key }: Attachment, timeline: Timeline): Fix | undefined {
	const title = `Show ${quote(key)} from the start`;
	const animation = ancestry(timeline.node)[1];
	const keys = animation?.member("slots")?.member(slot)?.member("attachment");
	const first = keys?.item(0);
	if (first && !first.member("time")?.number) return { ...setField(first, "name", key, false), title };
	const edit = keys
		? insertChildren(keys, [printInside(keys, { name: key }, 0)], 0)
		: animation && insertAt(animation, ["slots", slot, "attachment"], [{ name: key }]);
	return edit && { title, safe: false, edits: [edit] };
}

/** Makes the objects on the way that are missing. */
function insertAt(object: JsonNode, [name = "", ...rest]: readonly string[], value: JsonValue): TextEdit {
	const member = object.member(name);
	if (member) return insertAt(member, rest, value);
	const nested = rest.reduceRight<JsonValue>((inner, step) => ({ [step]: inner }), value);
	return insertMember(object, name, printInside(object, nested, 0), 0);
}

/** To a mesh that the slot does show, if the numbers suit it. */
function moveKeys(from: Attachment, timeline: Timeline, shown: readonly string[], rig: Rig): Fix | undefined {
	const entry = ancestry(timeline.node)[5];
	const key = shown.find((name) => {
		const other = from.skin.attachments.get(from.slot)?.get(name);
		return (
			other?.kind === from.kind && other && layoutOf(rig, other)?.deformLength === layoutOf(rig, from)?.deformLength
		);
	});
	const fix = entry && key !== undefined ? renameTo(entry, key, false) : undefined;
	return fix && { ...fix, title: `Deform ${quote(key ?? "")} instead` };
}
