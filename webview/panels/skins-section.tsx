import type { JSX } from "preact";
import { Checkbox, FilterField, matchesFilter } from "../controls/fields";
import type { LoadedRig } from "../state/loaded-rig";
import { perRig } from "../state/remembered";
import { chooseSkins, shownSkins } from "../state/selection";
import { toggled } from "../state/toggled";

const filter = perRig("");

export function SkinsSection({ rig }: { readonly rig: LoadedRig }): JSX.Element {
	const names = rig.scene.skinNames.filter((name) => name !== "default");
	if (names.length === 0) return <p class="empty">This rig has only the default skin.</p>;
	const shown = shownSkins.value;
	return (
		<>
			<div class="bar">
				<FilterField label="Filter skins" text={filter} />
				<span class="spacer muted ellipsis" title={shown.join(" + ")}>
					{shown.length > 0 ? shown.join(" + ") : "Each skin goes on over those ticked before it."}
				</span>
				<button type="button" class="text-button" disabled={shown.length === 0} onClick={() => chooseSkins([])}>
					Clear
				</button>
			</div>
			<div class="scrolling">
				<div class="skin-grid">
					{names
						.filter((name) => matchesFilter(name, filter.value))
						.map((name) => (
							<Checkbox
								key={name}
								label={name}
								value={shown.includes(name)}
								onChange={() => chooseSkins(toggled(shown, name))}
							/>
						))}
				</div>
			</div>
		</>
	);
}
