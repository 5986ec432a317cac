import { useSignal } from "@preact/signals";
import type { JSX, RenderableProps } from "preact";
import { useMemo } from "preact/hooks";
import { setter } from "../controls/fields";
import { IconButton } from "../controls/icon-button";
import { namedChoices, Picker } from "../controls/picker";
import type { SessionProps } from "../state/rig-session";
import { ViewMenu } from "./view-menu";

export function Toolbar({ session, children }: RenderableProps<SessionProps>): JSX.Element {
	const { playback, rig } = session;
	const locked = useSignal<boolean | null>(false);
	useMemo(() => session.on("lock", (message) => setter(locked)(message.locked)), []);
	const names = rig.value?.scene.animationNames ?? [];
	return (
		<header class="bar toolbar">
			<Picker<string | null>
				label="Animation"
				choices={[{ value: null, label: "Setup pose" }, ...namedChoices(names)]}
				value={playback.animation.value}
				onPick={(name) => playback.jumpTo(name)}
			/>
			<SkinPicker session={session} />
			<span class="spacer" />
			{children}
			<ViewMenu session={session} />
			<IconButton icon="file-media" label="Pick atlas" onClick={() => session.call("pickAtlas", null)} />
			{locked.value !== null && (
				<IconButton
					icon={locked.value ? "lock" : "unlock"}
					label="Lock to this rig"
					pressed={locked.value}
					onClick={() => session.call("toggleLock", null)}
				/>
			)}
		</header>
	);
}

function SkinPicker({ session: { rig, outfit } }: SessionProps): JSX.Element | null {
	const names = rig.value?.scene.skinNames.filter((name) => name !== "default") ?? [];
	if (names.length === 0) return null;
	const shown = outfit.skins.value;
	const combined = shown.length > 1 ? [{ value: -1, label: `${shown.length} skins` }] : [];
	return (
		<Picker<string | number | null>
			label="Skin"
			choices={[...combined, { value: null, label: "Default skin" }, ...namedChoices(names)]}
			value={shown.length > 1 ? -1 : (shown[0] ?? null)}
			onPick={(name) => typeof name !== "number" && outfit.choose(name === null ? [] : [name])}
		/>
	);
}
