import type { JSX } from "preact";
import { CompareSection, differenceCount } from "./compare/compare-section";
import { Caption } from "./controls/caption";
import { NoticeList } from "./controls/notice-list";
import { Toolbar } from "./controls/toolbar";
import { Transport } from "./controls/transport";
import { ZoomControls } from "./controls/zoom-controls";
import { EditBar } from "./editing/edit-bar";
import { withEditingSections } from "./editing/editing-sections";
import { ExportSection, runningExport } from "./export/export-section";
import { AtlasSection } from "./panels/atlas/atlas-section";
import { CostsSection } from "./panels/costs-section";
import { Dopesheet } from "./panels/dopesheet/dopesheet";
import { EventsSection } from "./panels/events-section";
import { LayersSection } from "./panels/layers-section";
import { type Section, Sections } from "./panels/sections";
import { SkinsSection } from "./panels/skins-section";
import { SlotsSection } from "./panels/slots-section";
import { Stage } from "./stage/stage";
import { crossfade } from "./state/clock";
import { layers } from "./state/layers";
import { overrideCount } from "./state/overrides";
import "./app.css";

const SECTIONS: readonly Section[] = [
	{ id: "dopesheet", title: "Dopesheet", Content: Dopesheet },
	{ id: "skins", title: "Skins", Content: SkinsSection },
	{ id: "slots", title: "Slots", Content: SlotsSection, badge: () => overrideCount.value },
	{
		id: "layers",
		title: "Layers",
		Content: LayersSection,
		badge: () => layers.value.length + (crossfade.value ? 1 : 0),
	},
	{ id: "events", title: "Events", Content: EventsSection },
	{ id: "atlas", title: "Atlas", Content: AtlasSection },
	{ id: "costs", title: "Costs", Content: CostsSection },
	{ id: "compare", title: "Compare", Content: CompareSection, badge: differenceCount },
	{ id: "export", title: "Export", Content: ExportSection, badge: () => (runningExport.value ? 1 : 0) },
];

export function App(): JSX.Element {
	return (
		<>
			<Toolbar />
			<EditBar />
			<main class="stage-area">
				<Stage />
				<NoticeList />
				<div class="stage-footer">
					<Caption />
					<ZoomControls />
				</div>
			</main>
			<Transport />
			<Sections sections={withEditingSections(SECTIONS)} />
		</>
	);
}
