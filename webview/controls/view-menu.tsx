import type { JSX } from "preact";
import { alphaMode } from "../state/page-images";
import { AIDS, type Aid, background, isShown, toggleAid } from "../state/view-options";
import { Checkbox } from "./fields";
import { Icon } from "./icon-button";
import { Picker } from "./picker";
import "./view-menu.css";

export function ViewMenu(): JSX.Element {
	return (
		<>
			<button
				type="button"
				class="icon-button"
				aria-label="View options"
				title="View options"
				popovertarget="view-menu"
			>
				<Icon name="settings" />
			</button>
			<div id="view-menu" class="view-menu floating" popover="auto">
				<span>Background</span>
				<Picker
					label="Background"
					choices={[
						{ value: "theme", label: "Theme" },
						{ value: "checkerboard", label: "Checkerboard" },
						{ value: "black", label: "Black" },
						{ value: "white", label: "White" },
					]}
					value={background.value}
					onPick={(value) => {
						background.value = value;
					}}
				/>
				<span>Alpha mode</span>
				<Picker
					label="Alpha mode"
					choices={[
						{ value: "atlas", label: "As the atlas says" },
						{ value: "premultiplied", label: "Premultiplied" },
						{ value: "straight", label: "Straight" },
					]}
					value={alphaMode.value}
					onPick={(value) => {
						alphaMode.value = value;
					}}
				/>
				<hr />
				{(Object.keys(AIDS) as Aid[]).map((aid) => (
					<Checkbox key={aid} label={AIDS[aid]} value={isShown(aid)} onChange={() => toggleAid(aid)} />
				))}
			</div>
		</>
	);
}
