import type { JSX } from "preact";
import { counted } from "../../core/base/wording";
import type { Subject } from "../../core/protocol/subject";
import { Icon } from "../controls/icon-button";
import { type Picture, subjectSlot } from "../state/picture";
import type { RigSession, SessionProps } from "../state/rig-session";
import { COMMANDS, CommandButton } from "./commands";

/** Says what the cursor is on, and what the preview changed in order to show it. */
export function Caption({ session }: SessionProps): JSX.Element | null {
	const shown = session.picture.value;
	const title = shown?.subject && titleOf(shown.subject);
	if (!shown?.subject || !title) return null;
	return (
		<section class="caption floating" aria-label="At the cursor">
			<div>
				<div>
					<strong>{title}</strong>
					{factsOf(shown, shown.subject).map((fact) => (
						<span key={fact} class="muted">
							{" · "}
							{fact}
						</span>
					))}
				</div>
				{changesOf(session, shown, shown.subject).map((change) => (
					<div key={change} class="caption-change">
						<Icon name="eye" /> {change}
					</div>
				))}
			</div>
			<CommandButton session={session} command={COMMANDS.dismiss} icon="close" />
		</section>
	);
}

function titleOf({ timeline, attachment, slot, bone, skin }: Subject): string | undefined {
	if (timeline) return timeline.label;
	if (attachment) return `${attachment.slot} / ${attachment.key}`;
	if (slot !== undefined) return `Slot ${slot}`;
	if (bone !== undefined) return `Bone ${bone}`;
	return skin === undefined ? undefined : `Skin ${skin}`;
}

function factsOf(shown: Picture, { timeline, movedVertices, vertex, sequenceFrame, time }: Subject): string[] {
	const facts: string[] = [];
	if (timeline?.keyIndex !== undefined) facts.push(`key ${timeline.keyIndex + 1} of ${timeline.keyTimes.length}`);
	if (movedVertices) facts.push(`moves ${counted(movedVertices.length, "vertex", "vertices")}`);
	if (vertex !== undefined) facts.push(`vertex ${vertex}`);
	if (sequenceFrame && shown.request.time === time) {
		facts.push(`shows ${sequenceFrame.region} (frame ${sequenceFrame.index + 1} of ${sequenceFrame.count})`);
	} else if (timeline?.kind === "sequence") {
		const region = subjectSlot(shown)?.region;
		if (region) facts.push(`shows ${region}`);
	}
	return facts;
}

function changesOf({ outfit }: RigSession, { focus, request }: Picture, subject: Subject): string[] {
	const changes: string[] = [];
	const { attachment } = subject;
	const skin = outfit.cursorSkin.value;
	if (skin !== undefined && request.skins.includes(skin)) {
		changes.push(request.skins.length > 1 ? `Added skin "${skin}".` : `Switched to skin "${skin}".`);
	}
	if (focus?.forced && attachment) {
		const hider = request.animation === undefined ? "the setup pose hides" : "is hidden at this time";
		changes.push(`Showing "${attachment.key}", which ${hider}.`);
	}
	return changes;
}
