import type { TextEdit } from "./problem";

/** A change to a rig, in the rig's own terms. The refactoring of its kind validates it, and turns it into text edits. */
export interface Intent {
	readonly kind: string;
	readonly [field: string]: unknown;
}

/** The edits that do what was meant, or why there are none. */
export type IntentResult<Edit = TextEdit> = PlannedEdit<Edit> | Refusal;

export interface PlannedEdit<Edit = TextEdit> {
	/** For people: `Delete bone "arm"`. */
	readonly title: string;
	/** To be applied together, as one undo step. None when the rig is as wanted already. */
	readonly edits: readonly Edit[];
	/** A sentence for each thing that goes or changes beyond what was asked. To be shown before the edits apply. */
	readonly sideEffects: readonly string[];
	/** Where to put the cursor afterwards, as a pointer, when what the edit makes may be far from it. */
	readonly reveal?: string;
}

export interface Refusal {
	readonly refusal: string;
}

/** An intent that still lacks some fields. Requests call it a `sketch`. */
export interface PartialIntent extends Intent {
	/** The fields to ask for, in order. Without it, the first question is which of that kind's edits is meant. */
	readonly ask?: readonly string[];
	/** Narrows the questions: a `delete` with the topic "bone" lists only bones. */
	readonly topic?: string;
}

/** What the server must know to go on with a partial intent. The client sends the one that its answer makes. */
export type Question = ChoiceQuestion | InputQuestion;

export interface ChoiceQuestion {
	readonly prompt: string;
	readonly choices: readonly Choice[];
	/** A client may let the user pick several. It then joins the arrays that their sketches have in this field. */
	readonly several?: string;
}

export interface Choice {
	readonly label: string;
	readonly description?: string;
	readonly sketch: PartialIntent;
}

export interface InputQuestion {
	readonly prompt: string;
	/** The answer goes into this field of `sketch`. */
	readonly field: string;
	readonly sketch: PartialIntent;
	readonly expects: "text" | "number" | "numbers";
}
