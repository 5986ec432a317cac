import { batch, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { errorMessage } from "../../core/base/error-message";
import { latestOnly } from "../../core/base/latest-only";
import type { HostMessage, SavedView } from "../../core/protocol/panel-messages";
import type { callHost } from "../host";
import type { PoserWorker } from "../worker/poser-worker";
import type { LoadedRig } from "./loaded-rig";

/** All that a session needs from outside, so that it also runs without a browser. */
export interface SessionHost {
	readonly call: typeof callHost;
	readonly posers: Pick<typeof PoserWorker, "start" | "startFor">;
	saveView(uri: string, view: SavedView): void;
}

export interface Notice {
	readonly severity: "error" | "warning" | "info";
	readonly text: string;
	/** Lines that unfold under the text. */
	readonly details?: readonly string[];
	readonly action?: { readonly label: string; readonly run: () => void };
}

/** With neither field, the answer is still on its way, or there is no question. */
export interface Answer<Value> {
	readonly value?: Value;
	/** Why the last question failed. `value` is then the answer to an earlier one. */
	readonly failure?: string;
}

export type Question<Value> = () => Promise<Value | null>;
type Message<Type> = Extract<HostMessage, { type: Type }>;

const SAVE_DELAY_MS = 200;
const NO_ANSWER = {};

/** What every part of a `RigSession` is built on: the rig, its saved view, its notices, and one lifetime. */
export class SessionScope {
	private readonly lifetime = new AbortController();
	private readonly stops: (() => void)[] = [];
	private readonly messages = new EventTarget();
	private readonly savedFields = new Map<string, Signal<unknown>>();
	private saveTimer: ReturnType<typeof setTimeout> | undefined;

	/** Aborted when the session is disposed. */
	readonly ended = this.lifetime.signal;
	readonly uri = this.opening.uri;
	readonly call = this.host.call;
	/** Goes up whenever the rig's text, art or configuration changes. */
	readonly revision = signal(0);
	/** The last scene that a runtime accepted. */
	readonly rig = signal<LoadedRig | null>(null);
	/** What the panel has to say about the picture, by the part of the panel that says it. */
	readonly notices = signal<ReadonlyMap<string, Notice>>(new Map());
	/** How many steps on the way to the picture are under way. */
	readonly stepsRunning = signal(0);

	constructor(
		private readonly opening: Message<"open">,
		readonly host: SessionHost,
	) {
		this.on("changed", () => this.revision.value++);
	}

	receive(message: HostMessage): void {
		batch(() => this.messages.dispatchEvent(new CustomEvent(message.type, { detail: message })));
	}

	on<Type extends HostMessage["type"]>(type: Type, listener: (message: Message<Type>) => void): void {
		this.messages.addEventListener(type, (event) => listener((event as CustomEvent).detail));
	}

	/** An effect that ends with the session. */
	effect(run: Parameters<typeof effect>[0]): void {
		this.stops.push(effect(run));
	}

	/** A signal that is saved with the rig's view. `name` is stored, so it must keep its meaning in every later release. */
	remember<Value>(
		name: string,
		initial: NoInfer<Readonly<Value>>,
		schema: v.GenericSchema<Value>,
	): Signal<Readonly<Value>> {
		const saved = this.opening.view[name];
		const field = signal(v.is(schema, saved) ? saved : initial);
		this.savedFields.set(name, field);
		this.effect(() => {
			field.value;
			this.saveTimer ??= setTimeout(() => this.saveView(), SAVE_DELAY_MS);
		});
		return field;
	}

	/** A step on the way to the picture. It runs again whenever `inputs` change, but never twice at once. */
	keepUpWith(inputs: readonly ReadonlySignal<unknown>[], step: () => Promise<void>): void {
		const run = latestOnly(async () => {
			if (this.ended.aborted) return;
			this.stepsRunning.value++;
			await step().finally(() => this.stepsRunning.value--);
		});
		this.effect(() => {
			for (const input of inputs) input.value;
			run();
		});
	}

	/**
	 * A `computed` for what must be asked of a worker or the extension. `plan` reads signals and returns the question, or
	 * null for none. Nothing is asked while nobody looks, and the last answer stays until the next has come.
	 */
	query<Value>(plan: () => Question<Value> | null): ReadonlySignal<Answer<Value>> {
		let question: Question<Value> | null = null;
		let stop: (() => void) | undefined;
		const ask = latestOnly(async () => {
			const asked = question;
			try {
				const value = (await asked?.()) ?? null;
				if (value !== null && question !== null) answer.value = { value };
			} catch (error) {
				if (question === asked) answer.value = { ...answer.value, failure: errorMessage(error) };
			}
		});
		const answer: Signal<Answer<Value>> = signal(NO_ANSWER, {
			watched: () => {
				stop = effect(() => {
					question = plan();
					if (question) ask();
					else answer.value = NO_ANSWER;
				});
			},
			unwatched: () => stop?.(),
		});
		return answer;
	}

	/** Replaces what `source` said before. Null takes it back. */
	setNotice(source: string, notice: Notice | null): void {
		const next = new Map(this.notices.peek());
		if (notice) this.notices.value = next.set(source, notice);
		else if (next.delete(source)) this.notices.value = next;
	}

	/** For something that failed and is over, so that only the user, or another try, takes the notice back. */
	reportFailure(source: string, text: string): void {
		const action = { label: "Dismiss", run: (): void => this.setNotice(source, null) };
		this.setNotice(source, { severity: "warning", text, action });
	}

	dispose(): void {
		this.saveView();
		this.lifetime.abort();
		for (const stop of this.stops) stop();
	}

	private saveView(): void {
		clearTimeout(this.saveTimer);
		this.saveTimer = undefined;
		const fields = Array.from(this.savedFields, ([name, field]) => [name, field.peek()]);
		this.host.saveView(this.uri, Object.fromEntries(fields));
	}
}
