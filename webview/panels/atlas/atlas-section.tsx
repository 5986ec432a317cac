import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AttachmentDescription, RegionDescription } from "../../../runtime/description";
import { counted } from "../../controls/counted";
import { Checkbox } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { Picker } from "../../controls/picker";
import { callHost } from "../../host";
import { derived } from "../../state/derived";
import type { LoadedRig } from "../../state/loaded-rig";
import { perRig } from "../../state/remembered";
import { askWholeRig } from "../../state/whole-rig";
import { PageView } from "./page-view";
import { savedCount, saveRegions } from "./save-regions";
import "./atlas.css";

const pickedPage = perRig(0);
const pickedRegion = perRig<string | null>(null);
const onlyUnused = perRig(false);

/** The atlas, and the attachments of every skin that draw each region, by its name. */
const usage = derived(() =>
	askWholeRig("skins", async ({ poser }) => {
		const { pages, regions, attachments } = await poser.call("describe");
		const users = new Map(regions.map(({ name }): [string, AttachmentDescription[]] => [name, []]));
		for (const attachment of attachments) for (const name of attachment.regions) users.get(name)?.push(attachment);
		return { pages, regions, users };
	}),
);

export function AtlasSection({ rig }: { readonly rig: LoadedRig }): JSX.Element {
	if (!rig.art.atlas) return <p class="empty">This rig has no atlas.</p>;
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
					choices={pages.map(({ name, width, height }, value) => ({ value, label: `${name} (${width} × ${height})` }))}
					value={page}
					onPick={(index) => {
						pickedPage.value = index;
					}}
				/>
				<span class="spacer muted ellipsis">
					{savedCount.value !== null && `Saved ${savedCount.value} of `}
					{counted(regions.length, "region")}
				</span>
				<Checkbox
					label={`Unused (${unused.size})`}
					value={onlyUnused.value}
					onChange={(only) => {
						onlyUnused.value = only;
					}}
				/>
				<IconButton
					icon="save-all"
					label="Save the regions as images"
					disabled={savedCount.value !== null}
					onClick={() => saveRegions(regions)}
				/>
			</div>
			<div class="columns">
				<PageView
					image={rig.pages[page]?.image ?? undefined}
					size={pages[page] ?? { width: 0, height: 0 }}
					regions={regions.filter((region) => region.page === page)}
					classOf={classOf}
					onPick={pick}
				/>
				<div class="scrolling">
					{(onlyUnused.value ? [...unused] : regions).map((region) => (
						<RegionRow key={region} region={region} users={users.get(region.name) ?? []} />
					))}
				</div>
			</div>
		</>
	);
}

function RegionRow(props: {
	readonly region: RegionDescription;
	readonly users: readonly AttachmentDescription[];
}): JSX.Element {
	const { region, users } = props;
	const isPicked = region.name === pickedRegion.value;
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
				onClick={() => pick(region)}
			>
				<span class="ellipsis spacer">{region.name}</span>
				{users.length === 0 && <span class="unused">unused</span>}
				<span class="figure muted">
					{region.width} × {region.height}
				</span>
			</button>
			{isPicked &&
				users.map(({ skin, slot, key }) => (
					<button
						key={JSON.stringify([skin, slot, key])}
						type="button"
						class="link ellipsis"
						onClick={() => callHost("reveal", { target: { attachment: { skin, slot, key } }, follow: true })}
					>
						{skin} / {slot} / {key}
					</button>
				))}
		</div>
	);
}

function pick({ name, page }: RegionDescription): void {
	batch(() => {
		pickedRegion.value = name;
		pickedPage.value = page;
	});
}
