import type { JSX } from "preact";
import { Checkbox, setter } from "../controls/fields";
import { Icon } from "../controls/icon-button";
import { Picker } from "../controls/picker";
import type { SessionProps } from "../state/rig-session";
import { AIDS, type Aid } from "../state/view-options";
import "./view-menu.css";

export function ViewMenu({ session: { options } }: SessionProps): JSX.Element {
	const { background, alphaMode } = options;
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
					onPick={setter(background)}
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
					onPick={setter(alphaMode)}
				/>
				<hr />
				{(Object.keys(AIDS) as Aid[]).map((aid) => (
					<Checkbox key={aid} label={AIDS[aid]} value={options.shows(aid)} onChange={() => options.toggle(aid)} />
				))}
			</div>
		</>
	);
}
