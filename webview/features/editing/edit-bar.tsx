import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { counted } from "../../../core/base/wording";
import { addressOf } from "../../../runtime/frame";
import { setter } from "../../controls/fields";
import { IconButton } from "../../controls/icon-button";
import { namedChoices, Picker } from "../../controls/picker";
import { BlendBar } from "./blend-bar";
import { canDeform, type Editor, type EditorProps } from "./editor";
import { makeEdit, NEEDS_ANIMATION } from "./picture-edit";
import "./editing.css";

export function EditToggle({ editor }: EditorProps): JSX.Element {
	const { playback, call } = editor.session;
	function toggle(): void {
		batch(() => {
			editor.isOn.value = !editor.isOn.value;
			// Editing has a selection of its own.
			editor.session.clicked.value = null;
			if (editor.isOn.value) playback.playing.value = false;
		});
		if (editor.isOn.value) void call("openText", null);
	}
	return <IconButton icon="edit" label="Edit the rig from the picture" pressed={editor.isOn.value} onClick={toggle} />;
}

export function EditBar({ editor }: EditorProps): JSX.Element | null {
	if (!editor.isOn.value) return null;
	const ofVertices = editor.target.value === "vertices";
	return (
		<section class="edit-bar" aria-label="Editing">
			<div class="bar">
				<TargetButton editor={editor} target="vertices" label="Vertices" />
				<TargetButton editor={editor} target="bones" label="Bones" />
				{ofVertices ? <VertexControls editor={editor} /> : <BonePicker editor={editor} />}
				<span class="spacer" />
				<IconButton icon="discard" label="Undo" onClick={() => editor.stepHistory("undo")} />
				<IconButton icon="redo" label="Redo" onClick={() => editor.stepHistory("redo")} />
			</div>
			{ofVertices && editor.isBlending.value ? <BlendBar editor={editor} /> : <Hint editor={editor} />}
		</section>
	);
}

function TargetButton({
	editor,
	...props
}: EditorProps & { readonly target: Editor["target"]["value"]; readonly label: string }): JSX.Element {
	const choose = (): void => {
		editor.target.value = props.target;
	};
	return (
		<button type="button" class="text-button" aria-pressed={editor.target.value === props.target} onClick={choose}>
			{props.label}
		</button>
	);
}

function VertexControls({ editor }: EditorProps): JSX.Element {
	const slot = editor.slot.value;
	const names = editor.session.picture.value?.frame.slots.filter(canDeform).map(({ name }) => name) ?? [];
	const bake = (): void => {
		if (slot)
			void makeEdit(editor, ({ at }) =>
				at ? { kind: "bakeDeform", at, attachment: addressOf(slot) } : NEEDS_ANIMATION,
			);
	};
	const toggleBlending = (): void => {
		editor.isBlending.value = !editor.isBlending.value;
	};
	return (
		<>
			<Picker<string | null>
				label="Slot to edit"
				choices={[{ value: null, label: "No mesh" }, ...namedChoices(names.sort())]}
				value={slot?.name ?? null}
				onPick={setter(editor.chosenSlot)}
			/>
			<button
				type="button"
				class="text-button"
				title="Key the shape at the playhead"
				disabled={!slot || editor.session.playback.animation.value === null}
				onClick={bake}
			>
				Bake
			</button>
			<button
				type="button"
				class="text-button"
				title="Key a blend of two deform keys"
				aria-pressed={editor.isBlending.value}
				onClick={toggleBlending}
			>
				Blend
			</button>
		</>
	);
}

function BonePicker({ editor }: EditorProps): JSX.Element {
	const names = editor.session.picture.value?.frame.bones.filter(({ active }) => active).map(({ name }) => name) ?? [];
	return (
		<Picker<string | null>
			label="Bone to edit"
			choices={[{ value: null, label: "No bone" }, ...namedChoices(names)]}
			value={editor.bone.value?.name ?? null}
			onPick={setter(editor.session.cursor.selectedBone)}
		/>
	);
}

/** Says what a drag would write, before it is made. */
function Hint({ editor }: EditorProps): JSX.Element {
	const stageHint = editor.target.value === "vertices" ? vertexHint : boneHint;
	const text = editor.obstacle.value ?? (editor.session.playback.playing.value ? "Pause to edit." : stageHint(editor));
	return (
		<div class="bar edit-hint muted" title={text}>
			<span class="ellipsis">{text}</span>
		</div>
	);
}

function vertexHint(editor: Editor): string {
	if (editor.session.playback.animation.value === null) return NEEDS_ANIMATION;
	const slot = editor.slot.value;
	const shown = editor.session.picture.value?.frame.slots.find(({ name }) => name === editor.chosenSlot.value);
	if (!slot) return `${shown ? `"${shown.key}" is a ${shown.kind}, which cannot be deformed. ` : ""}Click a mesh.`;
	const count = editor.vertices.value.length;
	if (count === 0) return `Drag a vertex, or box several. ${keyHint(editor)}`;
	return `${counted(count, "vertex", "vertices")} to drag or nudge. ${keyHint(editor)}`;
}

function boneHint(editor: Editor): string {
	const [bone, frame] = [editor.bone.value, editor.session.picture.value?.frame];
	if (!bone || !frame) return "Click a bone.";
	const where = editor.session.playback.animation.value === null ? "Changes the setup pose." : keyHint(editor);
	const constraint = frame.constraints.find(({ acts, bones }) => acts && bones.includes(frame.bones.indexOf(bone)));
	if (constraint) return `${where} Constraint "${constraint.name}" moves it too, and may overrule you.`;
	return `${where} Dot moves, ring rotates, squares scale.`;
}

function keyHint(editor: Editor): string {
	return `Writes a key at ${editor.session.playback.time.value} s.`;
}
