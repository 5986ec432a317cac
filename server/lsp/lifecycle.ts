import { type Connection, ErrorCodes, Message, type MessageStrategy, ResponseError } from "vscode-languageserver";

/** Holds back what LSP forbids before `initialize` and after `shutdown`: a request is refused, and a notification dropped. */
export class Lifecycle implements MessageStrategy {
	private stage: keyof typeof REFUSALS = "new";

	follow(connection: Connection): void {
		connection.onRequest(OUT_OF_TURN, () => REFUSALS[this.stage]());
		connection.onShutdown(() => {
			this.stage = "shutDown";
		});
	}

	start(): void {
		this.stage = "running";
	}

	handleMessage(message: Message, next: (message: Message) => void | Promise<void>): void | Promise<void> {
		if (Message.isRequest(message) && !this.allows(message.method)) {
			// Only a handler can answer, so the request is passed to one that refuses it.
			return next(Object.assign(message, { method: OUT_OF_TURN }));
		}
		if (!Message.isNotification(message) || this.allows(message.method)) return next(message);
	}

	private allows(method: string): boolean {
		return method === "exit" || this.stage === (method === "initialize" ? "new" : "running");
	}
}

const OUT_OF_TURN = "$/rigscope/outOfTurn";

const REFUSALS = {
	new: (): ResponseError => new ResponseError(ErrorCodes.ServerNotInitialized, "Send initialize first."),
	running: (): ResponseError => new ResponseError(ErrorCodes.InvalidRequest, "The server is initialized already."),
	shutDown: (): ResponseError => new ResponseError(ErrorCodes.InvalidRequest, "The server has been shut down."),
};
