import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../../core/base/wording";
import type { AttachmentDescription, RegionDescription } from "../../../runtime/description";
import { Checkbox, setter } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { Picker } from "../../controls/picker";
import type { RigSession } from "../../state/rig-session";
import type { Feature, SectionProps } from "../feature";
import { PageView } from "./page-view";
import { saveRegions } from "./save-regions";
import { TrialBar } from "./trial-bar";
import { TriedRegion } from "./tried-region";
import "./atlas.css";

export function atlasFeature(session: RigSession): Feature {
	const state = new AtlasState(session);
	return {
		sections: [{ id: "atlas", title: "Atlas", Content: (props) => <AtlasSection {...props} state={state} /> }],
		Bar: () => <TrialBar tried={state.tried} />,
	};
}

class AtlasState {
	readonly tried = new TriedRegion(this.session);
	readonly pickedPage = signal(0);
	readonly pickedRegion = signal<string | null>(null);
	readonly onlyUnused = signal(false);
	/** How many regions have been saved so far. Null while none are being saved. */
	readonly savedCount = signal<number | null>(null);

	/** The atlas, and the attachments of every skin that draw each region, by its name. */
	readonly usage = this.session.query(() =>
		this.session.loader.askWholeRig("skins", async ({ poser }) => {
			const { pages, regions, attachments } = await poser.call("describe");
			const users = new Map(regions.map(({ name }): [string, AttachmentDescription[]] => [name, []]));
			for (const attachment of attachments) for (const name of attachment.regions) users.get(name)?.push(attachment);
			return { pages, regions, users };
		}),
	);

	constructor(readonly session: RigSession) {}

	pick({ name, page }: RegionDescription): void {
		batch(() => {
			this.pickedRegion.value = name;
			this.pickedPage.value = page;
		});
	}
}

function AtlasSection({ session, rig, state }: SectionProps & { readonly state: AtlasState }): JSX.Element {
	const { usage, pickedPage, pickedRegion, onlyUnused, savedCount } = state;
	if (!rig.atlas) return <p class="empty">This rig has no atlas.</p>;
	const { value, failure } = usage.value;
	if (!value) return <p class="empty">{failure ?? "Reading every skin…"}</p>;
	const { pages, regions, users } = value;
	const page = Math.min(pickedPage.value, pages.length - 1);
	const unused = new Set(regions.filter(({ name }) => users.get(name)?.length === 0));
	const classOf = (region: RegionDescription): string =>
		`${unused.has(region) ? "unused" : ""} ${region.name === pickedRegion.value ? "current" : ""}`;
	return (
		<>
			<div class="bar">
				<Picker
					label="Page"
					choices={pages.map(({ name, width, height }, value) => ({
						value,
						label: `${rig.pages[value]?.name ?? name} (${width} × ${height})`,
					}))}
					value={page}
					onPick={setter(pickedPage)}
				/>
				<span class="spacer muted ellipsis">
					{savedCount.value !== null && `Saved ${savedCount.value} of `}
					{counted(regions.length, "region")}
				</span>
				<Checkbox label={`Unused (${unused.size})`} value={onlyUnused.value} onChange={setter(onlyUnused)} />
				<IconButton
					icon="save-all"
					label="Save the regions as images"
					disabled={savedCount.value !== null}
					onClick={() => saveRegions(session, regions, savedCount)}
				/>
			</div>
			<div class="columns">
				<PageView
					image={session.pageImages.value[page]?.image}
					size={pages[page] ?? { width: 0, height: 0 }}
					regions={regions.filter((region) => region.page === page)}
					classOf={classOf}
					onPick={(region) => state.pick(region)}
				/>
				<div class="scrolling">
					{(onlyUnused.value ? [...unused] : regions).map((region) => (
						<RegionRow key={region} state={state} region={region} users={users.get(region.name) ?? []} />
					))}
				</div>
			</div>
		</>
	);
}

function RegionRow(props: {
	readonly state: AtlasState;
	readonly region: RegionDescription;
	readonly users: readonly AttachmentDescription[];
}): JSX.Element {
	const { state, region, users } = props;
	const isPicked = region.name === state.pickedRegion.value;
	const row = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		if (isPicked) row.current?.scrollIntoView({ block: "nearest" });
	}, [isPicked]);
	return (
		<div ref={row} class="region">
			<button
				type="button"
				class={`row plain-button ${isPicked ? "current" : ""}`}
				aria-expanded={isPicked}
				onClick={() => state.pick(region)}
			>
				<span class="ellipsis spacer">{region.name}</span>
				{region.name === state.tried.trial.value?.region && <span class="on-trial">on trial</span>}
				{users.length === 0 && <span class="unused">unused</span>}
				<span class="figure muted">
					{region.width} × {region.height}
				</span>
			</button>
			{isPicked && (
				<button
					type="button"
					class="text-button"
					onClick={() => state.session.call("tryRegion", { region: region.name })}
				>
					Try Another Image…
				</button>
			)}
			{isPicked &&
				users.map(({ skin, slot, key }) => (
					<button
						key={JSON.stringify([skin, slot, key])}
						type="button"
						class="link"
						onClick={() => state.session.call("reveal", { target: { attachment: { skin, slot, key } }, follow: true })}
					>
						{skin} / {slot} / {key}
					</button>
				))}
		</div>
	);
}
