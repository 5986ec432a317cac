import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Checkbox, FilterField, matchesFilter } from "../../controls/fields";
import { toggled } from "../../state/toggled";
import type { Feature, SectionProps } from "../feature";

export function skinsFeature(): Feature {
	const filter = signal("");
	return {
		sections: [{ id: "skins", title: "Skins", Content: (props) => <SkinsSection {...props} filter={filter} /> }],
	};
}

function SkinsSection({
	session: { outfit },
	rig,
	filter,
}: SectionProps & { readonly filter: Signal<string> }): JSX.Element {
	const names = rig.scene.skinNames.filter((name) => name !== "default");
	if (names.length === 0) return <p class="empty">This rig has only the default skin.</p>;
	const shown = outfit.skins.value;
	return (
		<>
			<div class="bar">
				<FilterField label="Filter skins" text={filter} />
				<span class="spacer muted ellipsis" title={shown.join(" + ")}>
					{shown.length > 0 ? shown.join(" + ") : "Each skin goes on over those ticked before it."}
				</span>
				<button type="button" class="text-button" disabled={shown.length === 0} onClick={() => outfit.choose([])}>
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
								onChange={() => outfit.choose(toggled(shown, name))}
							/>
						))}
				</div>
			</div>
		</>
	);
}
