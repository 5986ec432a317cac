import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { AttachmentDescription, RigDescription } from "../../runtime/description";
import { FilterField, matchesFilter, Slider } from "../controls/fields";
import { IconButton } from "../controls/icon-button";
import { Picker } from "../controls/picker";
import { callHost } from "../host";
import { derived } from "../state/derived";
import { loadedRig } from "../state/loaded-rig";
import {
	clearOverrides,
	forceAttachment,
	forcedAttachments,
	heldSliders,
	hiddenSlots,
	holdSlider,
	overrideCount,
	soloSlots,
} from "../state/overrides";
import { perRig } from "../state/remembered";
import { toggled } from "../state/toggled";

const filter = perRig("");

const description = derived(() => {
	const rig = loadedRig.value;
	return rig && (() => rig.poser.call("describe"));
});

export function SlotsSection(): JSX.Element {
	const { slots = [], sliders = [], attachments = [] } = description.value.value ?? {};
	const bySlot = new Map(slots.map((slot): [string, AttachmentDescription[]] => [slot, []]));
	for (const attachment of attachments) bySlot.get(attachment.slot)?.push(attachment);
	return (
		<>
			<div class="bar">
				<FilterField label="Filter slots" text={filter} />
				<span class="spacer" />
				<button type="button" class="text-button" disabled={overrideCount.value === 0} onClick={clearOverrides}>
					Reset All
				</button>
			</div>
			<div class="scrolling">
				{sliders
					.filter(({ name }) => matchesFilter(name, filter.value))
					.map((slider) => (
						<SliderRow key={slider.name} {...slider} />
					))}
				{[...bySlot]
					.filter(([slot]) => matchesFilter(slot, filter.value))
					.map(([slot, attachments]) => (
						<SlotRow key={slot} slot={slot} attachments={attachments} />
					))}
			</div>
		</>
	);
}

function SlotRow(props: {
	readonly slot: string;
	readonly attachments: readonly AttachmentDescription[];
}): JSX.Element {
	const { slot, attachments } = props;
	const [isHidden, isSolo] = [hiddenSlots.value.includes(slot), soloSlots.value.includes(slot)];
	const forced = forcedAttachments.value.find((attachment) => attachment.slot === slot);
	const toggle = (slots: Signal<readonly string[]>) => (): void => {
		slots.value = toggled(slots.value, slot);
	};
	const choices = attachments.map(({ skin, key }, value) => ({
		value,
		label: skin === "default" ? key : `${key} (${skin})`,
	}));
	return (
		<div class="row slot-row">
			<IconButton
				icon={isHidden ? "eye-closed" : "eye"}
				label={`Hide ${slot}`}
				pressed={isHidden}
				onClick={toggle(hiddenSlots)}
			/>
			<IconButton icon="target" label={`Solo ${slot}`} pressed={isSolo} onClick={toggle(soloSlots)} />
			<button
				type="button"
				class="plain-button ellipsis spacer"
				onClick={() => callHost("reveal", { target: { slot }, follow: false })}
			>
				{slot}
			</button>
			<Picker
				label={`Attachment of ${slot}`}
				choices={[{ value: -1, label: "As animated" }, ...choices]}
				value={attachments.findIndex(({ skin, key }) => skin === forced?.skin && key === forced.key)}
				disabled={attachments.length === 0}
				onPick={(index) => forceAttachment(slot, attachments[index] ?? null)}
			/>
		</div>
	);
}

function SliderRow({ name, duration }: RigDescription["sliders"][number]): JSX.Element {
	const held = heldSliders.value.find((slider) => slider.name === name);
	return (
		<div class="row slot-row">
			<IconButton
				icon={held ? "pinned" : "pin"}
				label={`Hold slider ${name}`}
				pressed={held !== undefined}
				onClick={() => holdSlider(name, held ? null : 0)}
			/>
			<span class="ellipsis spacer">
				{name} <span class="muted">slider</span>
			</span>
			{held && <span class="figure">{held.time.toFixed(2)} s</span>}
			<Slider
				label={`Slider ${name}`}
				{...{ min: 0, max: duration, step: "any" }}
				value={held?.time ?? 0}
				onChange={(time) => holdSlider(name, time)}
			/>
		</div>
	);
}
