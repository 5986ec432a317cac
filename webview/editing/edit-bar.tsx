import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { addressOf } from "../../runtime/frame";
import { counted } from "../controls/counted";
import { IconButton } from "../controls/icon-button";
import { namedChoices, Picker } from "../controls/picker";
import { callHost } from "../host";
import { selectedBone } from "../state/highlight";
import { picture } from "../state/picture";
import { perRig } from "../state/remembered";
import { isBinary } from "../state/rig";
import { animation, playing, time } from "../state/selection";
import { BlendBar } from "./blend-bar";
import { editedBone } from "./bone-tool";
import { obstacle } from "./footing";
import { editing, stageTarget } from "./mode";
import { makeEdit } from "./pending-edit";
import { stepHistory } from "./start-editing";
import { canDeform, chosenSlot, editedSlot, NEEDS_ANIMATION, selectedVertices } from "./vertex-tool";
import "./editing.css";

const blending = perRig(false);

export function EditToggle(): JSX.Element {
	const label = isBinary.value ? "A binary rig is read-only" : "Edit the rig from the picture";
	return <IconButton icon="edit" label={label} pressed={editing.value} disabled={isBinary.value} onClick={toggle} />;
}

export function EditBar(): JSX.Element | null {
	if (!editing.value) return null;
	const ofVertices = stageTarget.value === "vertices";
	return (
		<section class="edit-bar" aria-label="Editing">
			<div class="bar">
				<TargetButton target="vertices" label="Vertices" />
				<TargetButton target="bones" label="Bones" />
				{ofVertices ? <VertexControls /> : <BonePicker />}
				<span class="spacer" />
				<IconButton icon="discard" label="Undo" onClick={() => stepHistory("undo")} />
				<IconButton icon="redo" label="Redo" onClick={() => stepHistory("redo")} />
			</div>
			{ofVertices && blending.value ? <BlendBar /> : <Hint />}
		</section>
	);
}

function toggle(): void {
	batch(() => {
		editing.value = !editing.value;
		if (editing.value) playing.value = false;
	});
	if (editing.value) void callHost("openText", null);
}

function TargetButton(props: { readonly target: typeof stageTarget.value; readonly label: string }): JSX.Element {
	const choose = (): void => {
		stageTarget.value = props.target;
	};
	return (
		<button type="button" class="text-button" aria-pressed={stageTarget.value === props.target} onClick={choose}>
			{props.label}
		</button>
	);
}

function VertexControls(): JSX.Element {
	const slot = editedSlot.value;
	const names = picture.value?.frame.slots.filter(canDeform).map(({ name }) => name) ?? [];
	const bake = (): void => {
		if (slot)
			void makeEdit(({ at }) => (at ? { kind: "bakeDeform", at, attachment: addressOf(slot) } : NEEDS_ANIMATION));
	};
	const toggleBlending = (): void => {
		blending.value = !blending.value;
	};
	return (
		<>
			<Picker<string | null>
				label="Slot to edit"
				choices={[{ value: null, label: "No mesh" }, ...namedChoices(names.sort())]}
				value={slot?.name ?? null}
				onPick={(name) => {
					chosenSlot.value = name;
				}}
			/>
			<button
				type="button"
				class="text-button"
				title="Key the shape at the playhead"
				disabled={!slot || animation.value === null}
				onClick={bake}
			>
				Bake
			</button>
			<button
				type="button"
				class="text-button"
				title="Key a blend of two deform keys"
				aria-pressed={blending.value}
				onClick={toggleBlending}
			>
				Blend
			</button>
		</>
	);
}

function BonePicker(): JSX.Element {
	const names = picture.value?.frame.bones.filter(({ active }) => active).map(({ name }) => name) ?? [];
	return (
		<Picker<string | null>
			label="Bone to edit"
			choices={[{ value: null, label: "No bone" }, ...namedChoices(names)]}
			value={editedBone.value?.name ?? null}
			onPick={(name) => {
				selectedBone.value = name;
			}}
		/>
	);
}

/** Says what a drag would write, before it is made. */
function Hint(): JSX.Element {
	const stageHint = stageTarget.value === "vertices" ? vertexHint : boneHint;
	const text = obstacle.value ?? (playing.value ? "Pause to edit." : stageHint());
	return (
		<div class="bar edit-hint muted" title={text}>
			<span class="ellipsis">{text}</span>
		</div>
	);
}

function vertexHint(): string {
	if (animation.value === null) return NEEDS_ANIMATION;
	const slot = editedSlot.value;
	const shown = picture.value?.frame.slots.find(({ name }) => name === chosenSlot.value);
	if (!slot) return `${shown ? `"${shown.key}" is a ${shown.kind}, which cannot be deformed. ` : ""}Click a mesh.`;
	const count = selectedVertices.value.length;
	if (count === 0) return `Drag a vertex, or box several. ${keyHint()}`;
	return `${counted(count, "vertex", "vertices")} to drag or nudge. ${keyHint()}`;
}

function boneHint(): string {
	const [bone, frame] = [editedBone.value, picture.value?.frame];
	if (!bone || !frame) return "Click a bone.";
	const where = animation.value === null ? "Changes the setup pose." : keyHint();
	const constraint = frame.constraints.find(({ bones }) => bones.includes(frame.bones.indexOf(bone)));
	if (constraint) return `${where} Constraint "${constraint.name}" moves it too, and may overrule you.`;
	return `${where} Dot moves, ring rotates, squares scale.`;
}

function keyHint(): string {
	return `Writes a key at ${time.value} s.`;
}
