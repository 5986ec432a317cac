import type { JSX } from "preact";
import { Icon } from "../controls/icon-button";
import type { Feature } from "../features/feature";
import type { SessionProps } from "../state/rig-session";
import { captionOf } from "./caption-text";
import { COMMANDS, CommandButton } from "./commands";

interface CaptionProps extends SessionProps {
	readonly features: readonly Feature[];
}

export function Caption({ session, features }: CaptionProps): JSX.Element | null {
	const caption = captionOf(session);
	const added = features.map((feature) => feature.caption?.());
	if (!caption && !added.some(Boolean)) return null;
	return (
		<section class="caption floating" aria-label="At the cursor">
			<div>
				<div>
					<strong>{caption?.title}</strong>
					{caption?.facts.map((fact) => (
						<span key={fact} class="muted">
							{" · "}
							{fact}
						</span>
					))}
				</div>
				{caption?.notes.map((note) => (
					<div key={note} class="caption-change">
						<Icon name="eye" /> {note}
					</div>
				))}
				{added}
			</div>
			<CommandButton session={session} command={COMMANDS.dismiss} icon="close" />
		</section>
	);
}
