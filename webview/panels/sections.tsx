import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/icon-button";
import { onHostMessage } from "../host";
import { isNullOr, isNumber, isString } from "../state/guards";
import { type LoadedRig, loadedRig } from "../state/loaded-rig";
import { remembered } from "../state/remembered";
import { rigUri } from "../state/rig";
import "./sections.css";

export interface Section {
	/** Stored in the view, so it must never change. */
	readonly id: string;
	readonly title: string;
	/** Mounted only while the section is open. */
	readonly Content: (props: { readonly rig: LoadedRig }) => JSX.Element;
	/** How many of the section's settings change the picture, which must not be forgotten once it is folded. */
	readonly badge?: () => number;
}

const MIN_HEIGHT = 80;
const KEY_STEP = 20;

const openSection = remembered("section", null, isNullOr(isString));
const height = remembered("sectionHeight", 200, isNumber);

/** Tabs under the scrub bar. One section is open at a time, or none, so that the stage keeps its room. */
export function Sections({ sections }: { readonly sections: readonly Section[] }): JSX.Element {
	const open = sections.find(({ id }) => id === openSection.value);
	const rig = loadedRig.value;
	return (
		<div class="sections">
			{open && <Sash />}
			<div class="section-header">
				<div class="section-tabs">
					{sections.map((section) => (
						<Tab key={section.id} section={section} isOpen={section === open} />
					))}
				</div>
				{open && <IconButton icon="chevron-down" label="Fold the section" onClick={() => toggle(open)} />}
			</div>
			{open && (
				<section class="section" aria-label={`${open.title} section`} style={{ height: `${height.value}px` }}>
					{rig && <open.Content key={rigUri.value} rig={rig} />}
				</section>
			)}
		</div>
	);
}

/** Opens the section that a command asks for. */
export function followSectionRequests(): void {
	onHostMessage("section", ({ id }) => {
		openSection.value = id;
	});
}

function toggle({ id }: Section): void {
	openSection.value = openSection.value === id ? null : id;
}

function Tab({ section, isOpen }: { readonly section: Section; readonly isOpen: boolean }): JSX.Element {
	const count = section.badge?.() ?? 0;
	return (
		<button type="button" aria-label={section.title} aria-expanded={isOpen} onClick={() => toggle(section)}>
			{section.title}
			{count > 0 && <span class="badge">{count}</span>}
		</button>
	);
}

function Sash(): JSX.Element {
	/** The pointer's y plus the height, which stays the same through a drag. */
	const grip = useSignal<number | null>(null);
	const resize = (pixels: number): void => {
		height.value = Math.round(Math.max(MIN_HEIGHT, Math.min(window.innerHeight * 0.6, pixels)));
	};
	return (
		<hr
			class="sash"
			tabIndex={0}
			aria-label="Section height"
			aria-valuenow={height.value}
			onPointerDown={(event) => {
				event.currentTarget.setPointerCapture(event.pointerId);
				grip.value = event.clientY + height.value;
			}}
			onPointerMove={(event) => grip.value !== null && resize(grip.value - event.clientY)}
			onLostPointerCapture={() => {
				grip.value = null;
			}}
			onKeyDown={(event) => {
				if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
				event.preventDefault();
				resize(height.value + (event.key === "ArrowUp" ? KEY_STEP : -KEY_STEP));
			}}
		/>
	);
}
