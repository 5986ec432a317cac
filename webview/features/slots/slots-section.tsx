import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { groupBy } from "../../../core/base/group-by";
import type { AttachmentDescription, RigDescription } from "../../../runtime/description";
import { FilterField, matchesFilter, Slider } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { Picker } from "../../controls/picker";
import type { RigSession, SessionProps } from "../../state/rig-session";
import { toggled } from "../../state/toggled";
import type { Feature } from "../feature";

export function slotsFeature(session: RigSession): Feature {
	const { outfit } = session;
	const filter = signal("");
	const description = session.query(() => {
		const rig = session.rig.value;
		return rig && (() => rig.poser.call("describe"));
	});
	return {
		sections: [{ id: "slots", title: "Slots", Content: SlotsSection, badge: () => outfit.overrideCount.value }],
	};

	function SlotsSection(): JSX.Element {
		const { slots = [], sliders = [], attachments = [] } = description.value.value ?? {};
		const bySlot = groupBy(attachments, ({ slot }) => slot);
		return (
			<>
				<div class="bar">
					<FilterField label="Filter slots" text={filter} />
					<span class="spacer" />
					<button
						type="button"
						class="text-button"
						disabled={outfit.overrideCount.value === 0}
						onClick={() => outfit.clearOverrides()}
					>
						Reset All
					</button>
				</div>
				<div class="scrolling">
					{sliders
						.filter(({ name }) => matchesFilter(name, filter.value))
						.map((slider) => (
							<SliderRow key={slider.name} {...slider} session={session} />
						))}
					{slots
						.filter((slot) => matchesFilter(slot, filter.value))
						.map((slot) => (
							<SlotRow key={slot} slot={slot} attachments={bySlot.get(slot) ?? []} session={session} />
						))}
				</div>
			</>
		);
	}
}

interface SlotRowProps extends SessionProps {
	readonly slot: string;
	readonly attachments: readonly AttachmentDescription[];
}

function SlotRow({ session, slot, attachments }: SlotRowProps): JSX.Element {
	const { outfit } = session;
	const [isHidden, isSolo] = [outfit.hidden.value.includes(slot), outfit.solo.value.includes(slot)];
	const forced = outfit.forced.value.find((attachment) => attachment.slot === slot);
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
				onClick={toggle(outfit.hidden)}
			/>
			<IconButton icon="target" label={`Solo ${slot}`} pressed={isSolo} onClick={toggle(outfit.solo)} />
			<button type="button" class="plain-button ellipsis spacer" onClick={() => session.reveal({ slot })}>
				{slot}
			</button>
			<Picker
				label={`Attachment of ${slot}`}
				choices={[{ value: -1, label: "As animated" }, ...choices]}
				value={attachments.findIndex(({ skin, key }) => skin === forced?.skin && key === forced.key)}
				disabled={attachments.length === 0}
				onPick={(index) => outfit.force(slot, attachments[index] ?? null)}
			/>
		</div>
	);
}

function SliderRow({
	session: { outfit },
	name,
	duration,
}: SessionProps & RigDescription["sliders"][number]): JSX.Element {
	const held = outfit.sliders.value.find((slider) => slider.name === name);
	return (
		<div class="row slot-row">
			<IconButton
				icon={held ? "pinned" : "pin"}
				label={`Hold slider ${name}`}
				pressed={held !== undefined}
				onClick={() => outfit.holdSlider(name, held ? null : 0)}
			/>
			<span class="ellipsis spacer">
				{name} <span class="muted">slider</span>
			</span>
			{held && <span class="figure">{held.time.toFixed(2)} s</span>}
			<Slider
				label={`Slider ${name}`}
				{...{ min: 0, max: duration, step: "any" }}
				value={held?.time ?? 0}
				onChange={(time) => outfit.holdSlider(name, time)}
			/>
		</div>
	);
}
