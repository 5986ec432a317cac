import type { JSX } from "preact";
import { EditToggle } from "../editing/edit-bar";
import { callHost } from "../host";
import { loadedRig } from "../state/loaded-rig";
import { showAnimation } from "../state/playback";
import { isBinary, locked } from "../state/rig";
import { animation, chooseSkins, shownSkins } from "../state/selection";
import { IconButton } from "./icon-button";
import { namedChoices, Picker } from "./picker";
import { ViewMenu } from "./view-menu";

export function Toolbar(): JSX.Element {
	const names = loadedRig.value?.scene.animationNames ?? [];
	return (
		<header class="bar toolbar">
			<Picker<string | null>
				label="Animation"
				choices={[{ value: null, label: "Setup pose" }, ...namedChoices(names)]}
				value={animation.value}
				onPick={showAnimation}
			/>
			<SkinPicker />
			<span class="spacer" />
			<EditToggle />
			<ViewMenu />
			<IconButton icon="file-media" label="Pick atlas" onClick={() => callHost("pickAtlas", null)} />
			{!isBinary.value && (
				<IconButton
					icon={locked.value ? "lock" : "unlock"}
					label="Lock to this rig"
					pressed={locked.value}
					onClick={() => callHost("toggleLock", null)}
				/>
			)}
		</header>
	);
}

function SkinPicker(): JSX.Element | null {
	const names = loadedRig.value?.scene.skinNames.filter((name) => name !== "default") ?? [];
	if (names.length === 0) return null;
	const shown = shownSkins.value;
	const combined = shown.length > 1 ? [{ value: -1, label: `${shown.length} skins` }] : [];
	return (
		<Picker<string | number | null>
			label="Skin"
			choices={[...combined, { value: null, label: "Default skin" }, ...namedChoices(names)]}
			value={shown.length > 1 ? -1 : (shown[0] ?? null)}
			onPick={(name) => typeof name !== "number" && chooseSkins(name === null ? [] : [name])}
		/>
	);
}
