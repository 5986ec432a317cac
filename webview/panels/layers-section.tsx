import type { JSX } from "preact";
import { isLayerOn, layerWeight } from "../../runtime/playback/layers";
import { Checkbox, NumberField, Slider } from "../controls/fields";
import { IconButton } from "../controls/icon-button";
import { namedChoices, Picker } from "../controls/picker";
import { clock, crossfade } from "../state/clock";
import { isNumber } from "../state/guards";
import {
	addLayer,
	changeLayer,
	type LayerSettings,
	layers,
	moveLayerUp,
	removeLayer,
	silenced,
	trackOf,
	triggerLayer,
} from "../state/layers";
import { type LoadedRig, loadedRig } from "../state/loaded-rig";
import { crossfadeTo, jumpTo } from "../state/playhead";
import { remembered } from "../state/remembered";
import { animation, time } from "../state/selection";

const mixTime = remembered("mixTime", 0.3, isNumber);

export function LayersSection({ rig }: { readonly rig: LoadedRig }): JSX.Element {
	const names = rig.scene.animationNames;
	if (names.length === 0) return <p class="empty">This rig has no animations.</p>;
	const menuOf = (title: string): { value: string | null; label: string }[] => [
		{ value: null, label: title },
		...namedChoices(names),
	];
	return (
		<>
			<div class="bar wrapping">
				<Picker
					label="Add layer"
					choices={menuOf("Add layer…")}
					value={null}
					onPick={(name) => name !== null && addLayer(name)}
				/>
				<button
					type="button"
					class="text-button"
					aria-pressed={silenced.value}
					disabled={layers.value.length === 0}
					onClick={() => {
						silenced.value = !silenced.value;
					}}
				>
					Silence All
				</button>
				<span class="spacer" />
				<span class="field-group">
					<Picker
						label="Crossfade to"
						choices={menuOf("Crossfade to…")}
						value={null}
						disabled={animation.value === null}
						onPick={(name) => name !== null && crossfadeTo(name, mixTime.value)}
					/>
					over
					<NumberField
						label="Mix time"
						{...{ min: 0, max: 60, step: "any" }}
						value={mixTime.value}
						onChange={(seconds) => {
							mixTime.value = seconds;
						}}
					/>
					s
				</span>
			</div>
			<div class="scrolling">
				<CrossfadeRow />
				{layers.value.map((layer, index) => (
					<LayerRow key={layer.id} layer={layer} index={index} names={names} />
				))}
				{layers.value.length === 0 && (
					<p class="empty">A layer plays another animation over the one on show, and over the layers above it.</p>
				)}
			</div>
		</>
	);
}

function CrossfadeRow(): JSX.Element | null {
	const fade = crossfade.value;
	if (!fade) return null;
	return (
		<div class="row">
			<span class="ellipsis spacer">
				Fades in from {fade.from} over its first {fade.duration} s.
			</span>
			<IconButton icon="close" label="Remove the crossfade" onClick={() => jumpTo(animation.value, time.value)} />
		</div>
	);
}

interface LayerRowProps {
	readonly layer: LayerSettings;
	readonly index: number;
	readonly names: readonly string[];
}

function LayerRow({ layer, index, names }: LayerRowProps): JSX.Element {
	const setter =
		<Field extends keyof LayerSettings>(field: Field) =>
		(value: LayerSettings[Field]): void =>
			changeLayer(layer, { [field]: value });
	const missing = names.includes(layer.animation)
		? []
		: [{ value: layer.animation, label: `${layer.animation} (missing)` }];
	return (
		<fieldset class={silenced.value ? "row layer silenced" : "row layer"} aria-label={`Layer ${index + 1}`}>
			<span class="field-group layer-head">
				<Level layer={layer} />
				<Picker
					label="Layer plays"
					choices={[...missing, ...namedChoices(names)]}
					value={layer.animation}
					onPick={setter("animation")}
				/>
				<Slider label="Weight" min={0} max={1} step={0.01} value={layer.weight} onChange={setter("weight")} />
				<span class="figure">{layer.weight.toFixed(2)}</span>
				<IconButton icon="arrow-up" label="Move up" disabled={index === 0} onClick={() => moveLayerUp(index)} />
				<IconButton icon="close" label="Remove" onClick={() => removeLayer(layer)} />
			</span>
			<span class="field-group">
				Ramp
				<NumberField
					label="Ramp time"
					min={0}
					max={60}
					step="any"
					value={layer.rampTime}
					onChange={setter("rampTime")}
				/>
				s
			</span>
			<Checkbox label="Additive" value={layer.additive} onChange={setter("additive")} />
			<Checkbox label="Loops" value={layer.loops} onChange={setter("loops")} />
			{!layer.loops && (
				<span class="field-group">
					<button type="button" class="text-button" disabled={silenced.value} onClick={() => triggerLayer(layer)}>
						Trigger
					</button>
					<NumberField
						label="Times to play"
						min={1}
						max={999}
						step={1}
						value={layer.plays}
						onChange={setter("plays")}
					/>
					{layer.plays === 1 ? "time" : "times"}
				</span>
			)}
		</fieldset>
	);
}

/** The weight that a layer has at this moment, which ramps and triggers change. */
function Level({ layer }: { readonly layer: LayerSettings }): JSX.Element {
	const track = silenced.value ? undefined : trackOf(layer);
	const duration = loadedRig.value?.durations.get(layer.animation) ?? 0;
	const weight = track && isLayerOn(track, duration, clock.value) ? layerWeight(track, clock.value) : 0;
	const text = `Weight now: ${weight.toFixed(2)}`;
	return <span class="level" role="img" aria-label={text} title={text} style={{ "--level": weight }} />;
}
