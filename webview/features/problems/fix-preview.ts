import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { errorMessage } from "../../../core/base/error-message";
import type { OfferedFix } from "../../../core/protocol/placed-problem";
import { differingSlots } from "../../stage/ghosts";
import type { RigContent } from "../../state/loaded-rig";
import type { Problems } from "./problems";

/** The title of the fix to show for the problem at a pointer, or null for none. */
const CHOICE = v.nullable(v.object({ pointer: v.string(), title: v.nullable(v.string()) }));

/** The fixes of the problem at the cursor: the rig as one of them would leave it, and the way to apply one. */
export class FixPreview {
	private readonly session = this.problems.session;
	private readonly choice = this.session.remember("fixGhost", null, CHOICE);
	/** Null for a file that is not open, which cannot be edited. */
	private readonly version = computed(() => this.problems.rig.value?.documentVersion ?? null);
	private readonly fixedRig = signal<RigContent | null>(null);
	readonly isApplying = signal(false);

	readonly offered = computed(() => (this.version.value === null ? [] : (this.problems.atCursor.value?.fixes ?? [])));

	/** The likeliest, until the user chooses. */
	readonly shown = computed((): OfferedFix | undefined => {
		const [choice, fixes] = [this.choice.value, this.offered.value];
		if (!choice || choice.pointer !== this.problems.atCursor.value?.pointer) return fixes[0];
		return choice.title === null ? undefined : (fixes.find(({ title }) => title === choice.title) ?? fixes[0]);
	});

	private readonly posed = this.session.query(() => {
		const fixed = this.fixedRig.value;
		const picture = fixed && this.session.picture.value;
		if (!picture) return null;
		return async () => {
			const { frame } = await fixed.poser.call("pose", picture.request);
			return { fixed, frame: differingSlots(frame, picture.frame) };
		};
	});

	/** The slots that the fix would change in the pose on show. Undefined until that is known. */
	readonly ghost = computed(() => {
		const posed = this.posed.value.value;
		return posed?.fixed === this.fixedRig.value ? posed.frame : undefined;
	});

	constructor(private readonly problems: Problems) {
		const shownId = computed(() => this.shown.value?.id);
		this.session.effect(() => {
			const [fix, version, rig] = [shownId.value, this.version.value, problems.rig.value];
			this.fixedRig.value = null;
			if (fix === undefined || version === null || !rig) return undefined;
			const job = new AbortController();
			const { skins, animations } = rig.selection;
			this.session.loader.loadFor(job.signal, { skins, animations, fix: { version, fix } }).then(
				(fixed) => {
					if (!job.signal.aborted) this.fixedRig.value = fixed;
				},
				// A fix that leaves nothing to pose has no ghost, and can still be applied.
				() => undefined,
			);
			return () => job.abort();
		});
	}

	toggle(fix: OfferedFix): void {
		const pointer = this.problems.atCursor.value?.pointer;
		if (pointer !== undefined) this.choice.value = { pointer, title: fix === this.shown.value ? null : fix.title };
	}

	async apply({ id }: OfferedFix): Promise<void> {
		const [{ session }, version] = [this, this.version.value];
		if (version === null) return;
		this.isApplying.value = true;
		const { refusal } = await session
			.call("edit", { version, fix: id })
			.catch((error) => ({ refusal: errorMessage(error) }));
		this.isApplying.value = false;
		if (refusal === undefined) session.setNotice("fix", null);
		else session.reportFailure("fix", `Not fixed. ${refusal}`);
	}
}
