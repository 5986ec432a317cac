import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { clamped } from "../../../core/base/numbers";
import { IconButton } from "../../controls/icon-button";
import type { Gesture } from "../../stage/gestures";
import type { Point } from "../../state/viewport";
import type { EditorProps } from "./editor";
import { type IntentMaker, makeEdit, NEEDS_ANIMATION, PictureEdit } from "./picture-edit";
import { usePresses } from "./use-presses";

export function OrderSection({ editor }: EditorProps): JSX.Element {
	const { playback, picture } = editor.session;
	if (playback.animation.value === null) return <p class="empty">Pick an animation to key the order of its slots.</p>;
	return <SlotOrder editor={editor} names={picture.value?.frame.slots.map(({ name }) => name).reverse() ?? []} />;
}

/** The slots that show something, front first. */
function SlotOrder({ editor, names }: EditorProps & { readonly names: readonly string[] }): JSX.Element {
	/** The order while a slot is dragged, which does not wait for the picture. */
	const dragged = useSignal<readonly string[] | null>(null);
	const list = usePresses(
		(start: Point, { target }: PointerEvent, { clientHeight }: HTMLElement): Gesture | undefined => {
			if (target instanceof Element && target.closest("button")) return undefined;
			const rowAt = ({ y }: Point): number =>
				clamped(Math.floor((y / clientHeight) * names.length), 0, names.length - 1);
			const from = rowAt(start);
			const forget = (): void => {
				dragged.value = null;
			};
			const edit = new PictureEdit(editor, forget);
			editor.chosenSlot.value = names[from] ?? null;
			return {
				drag(to: Point): void {
					dragged.value = names.toSpliced(from, 1).toSpliced(rowAt(to), 0, ...names.slice(from, from + 1));
					edit.show(moveRow(names, from, rowAt(to)));
				},
				drop: (to) => void edit.commit(moveRow(names, from, rowAt(to))).then(forget),
				click: () => edit.cancel(),
				cancel: () => edit.cancel(),
			};
		},
	);
	return (
		<div class="scrolling">
			<p class="empty">Front first. Drag a slot to key the order at the playhead.</p>
			<div ref={list} class="slot-order">
				{(dragged.value ?? names).map((name, row) => (
					<div key={name} class={name === editor.chosenSlot.value ? "row current" : "row"}>
						<span class="ellipsis spacer">{name}</span>
						<IconButton
							icon="arrow-up"
							label={`Bring ${name} forward`}
							disabled={row === 0}
							onClick={() => makeEdit(editor, moveRow(names, row, row - 1))}
						/>
						<IconButton
							icon="arrow-down"
							label={`Send ${name} back`}
							disabled={row === names.length - 1}
							onClick={() => makeEdit(editor, moveRow(names, row, row + 1))}
						/>
					</div>
				))}
			</div>
		</div>
	);
}

function moveRow(names: readonly string[], from: number, to: number): IntentMaker {
	const [slot = "", beside = ""] = [names[from], names[to]];
	const side = to < from ? "front" : "behind";
	return ({ at }) => (at ? { kind: "keyDrawOrder", at, slot, beside, side } : NEEDS_ANIMATION);
}
