import type { JSX } from "preact";
import { Caption } from "./controls/caption";
import { NoticeList } from "./controls/notice-list";
import { Toolbar, ZoomControls } from "./controls/toolbar";
import { Transport } from "./controls/transport";
import { Stage } from "./stage/stage";
import "./app.css";

export function App(): JSX.Element {
	return (
		<>
			<Toolbar />
			<main class="stage-area">
				<Stage />
				<NoticeList />
				<div class="stage-footer">
					<Caption />
					<ZoomControls />
				</div>
			</main>
			<Transport />
		</>
	);
}
