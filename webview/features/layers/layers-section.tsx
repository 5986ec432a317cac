import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import * as v from "valibot";
import { Checkbox, NumberField, Slider, setter } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { namedChoices, Picker } from "../../controls/picker";
import type { LayerSettings, Layers } from "../../state/layers";
import type { RigSession, SessionProps } from "../../state/rig-session";
import type { Feature, SectionProps } from "../feature";

export function layersFeature(session: RigSession): Feature {
	const { layers, crossfade } = session.playback;
	const mixTime = session.remember("mixTime", 0.3, v.number());
	const badge = (): number => layers.list.value.length + (crossfade.value ? 1 : 0);
	return {
		sections: [
			{ id: "layers", title: "Layers", badge, Content: (props) => <LayersSection {...props} mixTime={mixTime} /> },
		],
	};
}

function LayersSection({ session, rig, mixTime }: SectionProps & { readonly mixTime: Signal<number> }): JSX.Element {
	const { playback } = session;
	const { layers } = playback;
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
					onPick={(name) => name !== null && layers.add(name)}
				/>
				<button
					type="button"
					class="text-button"
					aria-pressed={layers.silenced.value}
					disabled={layers.list.value.length === 0}
					onClick={() => {
						layers.silenced.value = !layers.silenced.value;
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
						disabled={playback.animation.value === null}
						onPick={(name) => name !== null && playback.crossfadeTo(name, mixTime.value)}
					/>
					over
					<NumberField
						label="Mix time"
						{...{ min: 0, max: 60, step: "any" }}
						value={mixTime.value}
						onChange={setter(mixTime)}
					/>
					s
				</span>
			</div>
			<div class="scrolling">
				<CrossfadeRow session={session} />
				{layers.list.value.map((layer, index) => (
					<LayerRow key={layer.id} {...{ layers, layer, index, names }} />
				))}
				{layers.list.value.length === 0 && (
					<p class="empty">A layer plays another animation over the one on show, and over the layers above it.</p>
				)}
			</div>
		</>
	);
}

function CrossfadeRow({ session: { playback } }: SessionProps): JSX.Element | null {
	const fade = playback.crossfade.value;
	if (!fade) return null;
	return (
		<div class="row">
			<span class="ellipsis spacer">
				Fades in from {fade.from} over its first {fade.duration} s.
			</span>
			<IconButton
				icon="close"
				label="Remove the crossfade"
				onClick={() => playback.jumpTo(playback.animation.value, playback.time.value)}
			/>
		</div>
	);
}

interface LayerRowProps {
	readonly layers: Layers;
	readonly layer: LayerSettings;
	readonly index: number;
	readonly names: readonly string[];
}

function LayerRow({ layers, layer, index, names }: LayerRowProps): JSX.Element {
	const changer =
		<Field extends keyof LayerSettings>(field: Field) =>
		(value: LayerSettings[Field]): void =>
			layers.change(layer, { [field]: value });
	const missing = names.includes(layer.animation)
		? []
		: [{ value: layer.animation, label: `${layer.animation} (missing)` }];
	return (
		<fieldset class={layers.silenced.value ? "row layer silenced" : "row layer"} aria-label={`Layer ${index + 1}`}>
			<span class="field-group layer-head">
				<Level layers={layers} layer={layer} />
				<Picker
					label="Layer plays"
					choices={[...missing, ...namedChoices(names)]}
					value={layer.animation}
					onPick={changer("animation")}
				/>
				<Slider label="Weight" min={0} max={1} step={0.01} value={layer.weight} onChange={changer("weight")} />
				<span class="figure">{layer.weight.toFixed(2)}</span>
				<IconButton icon="arrow-up" label="Move up" disabled={index === 0} onClick={() => layers.moveUp(index)} />
				<IconButton icon="close" label="Remove" onClick={() => layers.remove(layer)} />
			</span>
			<span class="field-group">
				Ramp
				<NumberField
					label="Ramp time"
					min={0}
					max={60}
					step="any"
					value={layer.rampTime}
					onChange={changer("rampTime")}
				/>
				s
			</span>
			<Checkbox label="Additive" value={layer.additive} onChange={changer("additive")} />
			<Checkbox label="Loops" value={layer.loops} onChange={changer("loops")} />
			{!layer.loops && (
				<span class="field-group">
					<button
						type="button"
						class="text-button"
						disabled={layers.silenced.value}
						onClick={() => layers.trigger(layer)}
					>
						Trigger
					</button>
					<NumberField
						label="Times to play"
						min={1}
						max={999}
						step={1}
						value={layer.plays}
						onChange={changer("plays")}
					/>
					{layer.plays === 1 ? "time" : "times"}
				</span>
			)}
		</fieldset>
	);
}

function Level({ layers, layer }: Pick<LayerRowProps, "layers" | "layer">): JSX.Element {
	const weight = layers.weightNow(layer);
	const text = `Weight now: ${weight.toFixed(2)}`;
	return <span class="level" role="img" aria-label={text} title={text} style={{ "--level": weight }} />;
}
