import { Message, type MessageStrategy } from "vscode-languageserver";
import type { Host } from "./host";

/**
 * Hands the client's messages over in order, and tells when no more are waiting. The connection decodes one message a
 * turn, so without this the server would do work that the very next message makes needless.
 */
export class Inbox implements MessageStrategy {
	private latest: Promise<unknown> = Promise.resolve();
	private catchingUp: Promise<void> | undefined;
	private readonly urgent = new Set<Promise<unknown>>();

	constructor(
		private readonly receiver: MessageStrategy,
		private readonly nextTurn: Host["nextTurn"],
	) {}

	handleMessage(message: Message, next: (message: Message) => void | Promise<void>): Promise<void> {
		// A request waits a turn, in which its cancellation is decoded if that is right behind it.
		this.latest = this.latest.then(() => Message.isRequest(message) && this.nextTurn());
		return this.latest.then(() => this.receiver.handleMessage(message, next));
	}

	/** Holds back whoever calls `giveWay` until `answer` has settled. It must not wait for one of them. */
	hurry<Answer>(answer: Promise<Answer>): Promise<Answer> {
		this.urgent.add(answer);
		return answer.finally(() => this.urgent.delete(answer));
	}

	/** For work in the background, whose slices would otherwise fill each pause of an urgent answer. */
	async giveWay(): Promise<void> {
		await this.catchUp();
		while (this.urgent.size > 0) {
			await Promise.allSettled(this.urgent);
			await this.catchUp();
		}
	}

	/** Lets the edits that have already arrived be applied, so that work on an older text can be dropped unstarted. */
	catchUp(): Promise<void> {
		// Each edit of a burst waits here, and would otherwise look at every later message by itself.
		this.catchingUp ??= this.untilQuiet();
		return this.catchingUp;
	}

	private async untilQuiet(): Promise<void> {
		for (let seen: unknown; seen !== this.latest; ) {
			seen = this.latest;
			await seen;
			// The connection takes one turn to decode a message, and another to hand it over.
			await this.nextTurn();
			await this.nextTurn();
		}
		this.catchingUp = undefined;
	}
}
