import type { JSX } from "preact";
import { quote } from "../../../core/base/wording";
import { Icon } from "../../controls/icon-button";
import type { TriedRegion } from "./tried-region";

/** Stays over the stage for as long as the picture has art that the files lack, whichever section is open. */
export function TrialBar({ tried }: { readonly tried: TriedRegion }): JSX.Element | null {
	const trial = tried.trial.value;
	if (!trial) return null;
	const { value, failure } = tried.painted.value;
	const what = `${quote(trial.imageName)} as the region ${quote(trial.region)}`;
	return (
		<section class="bar trial-bar" aria-label="Image on trial">
			<Icon name={failure ? "warning" : "beaker"} />
			<div class="spacer" aria-live="polite">
				{failure ? `Cannot show ${what}.` : `Trying ${what}. No file has changed.`}
				<div class="muted">{failure ?? value?.notes.join(" ")}</div>
			</div>
			<span class="field-group">
				<button type="button" class="text-button" disabled={!tried.canWrite.value} onClick={() => tried.writeBack()}>
					Write Back…
				</button>
				<button
					type="button"
					class="text-button"
					disabled={tried.isWriting.value}
					onClick={() => tried.session.call("endTrial", null)}
				>
					Take Back
				</button>
			</span>
		</section>
	);
}
