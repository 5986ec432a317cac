import type { Reply } from "../core/protocol/panel-messages";

interface PendingCall {
	readonly resolve: (result: unknown) => void;
	readonly reject: (error: Error) => void;
}

/** Matches the replies that come back over a message channel to the calls that wait for them. */
export class PendingCalls {
	private readonly calls = new Map<number, PendingCall>();
	// A reply meant for the page before a reload must not match a call of this one.
	private nextId = Date.now() * 1000;

	get size(): number {
		return this.calls.size;
	}

	start<Result>(send: (id: number) => void): Promise<Result> {
		const id = this.nextId++;
		return new Promise((resolve, reject) => {
			this.calls.set(id, { resolve: (result) => resolve(result as Result), reject });
			send(id);
		});
	}

	settle(reply: Reply): void {
		const call = this.calls.get(reply.id);
		this.calls.delete(reply.id);
		if ("error" in reply) call?.reject(new Error(reply.error));
		else call?.resolve(reply.result);
	}

	rejectAll(error: Error): void {
		for (const call of this.calls.values()) call.reject(error);
		this.calls.clear();
	}
}
