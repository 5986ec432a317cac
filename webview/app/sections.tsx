import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import * as v from "valibot";
import { clamped } from "../../core/base/numbers";
import { setter } from "../controls/fields";
import { IconButton } from "../controls/icon-button";
import type { Section } from "../features/feature";
import type { SessionProps } from "../state/rig-session";
import "./sections.css";

interface SectionsProps extends SessionProps {
	readonly sections: readonly Section[];
}

const MIN_HEIGHT = 80;
const KEY_STEP = 20;

/** Tabs under the scrub bar. One section is open at a time, or none, so that the stage keeps its room. */
export function Sections({ session, sections: all }: SectionsProps): JSX.Element {
	const [openId, height] = useMemo(() => {
		const openId = session.remember("section", null, v.nullable(v.string()));
		session.on("section", ({ id }) => setter(openId)(id));
		return [openId, session.remember("sectionHeight", 200, v.number())] as const;
	}, []);
	const sections = all.filter(({ isHidden }) => !isHidden?.());
	const open = sections.find(({ id }) => id === openId.value);
	const toggle = (section: Section): void => setter(openId)(section === open ? null : section.id);
	const rig = session.rig.value;
	return (
		<div class="sections">
			{open && <Sash height={height} />}
			<div class="section-header">
				<div class="section-tabs">
					{sections.map((section) => (
						<button
							key={section.id}
							type="button"
							aria-label={section.title}
							aria-expanded={section === open}
							onClick={() => toggle(section)}
						>
							{section.title}
							{!!section.badge?.() && <span class="badge">{section.badge()}</span>}
						</button>
					))}
				</div>
				{open && <IconButton icon="chevron-down" label="Fold the section" onClick={() => toggle(open)} />}
			</div>
			{open && (
				<section class="section" aria-label={`${open.title} section`} style={{ height: `${height.value}px` }}>
					{rig && <open.Content session={session} rig={rig} />}
				</section>
			)}
		</div>
	);
}

function Sash({ height }: { readonly height: Signal<number> }): JSX.Element {
	/** The pointer's y plus the height, which stays the same through a drag. */
	const grip = useSignal<number | null>(null);
	const resize = (pixels: number): void => {
		height.value = Math.round(clamped(pixels, MIN_HEIGHT, window.innerHeight * 0.6));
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
