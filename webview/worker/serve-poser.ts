import { errorMessage } from "../../core/base/error-message";
import type { Reply } from "../../core/protocol/panel-messages";
import type { Poser } from "../../runtime/poser";

export interface PoserCall {
	readonly id: number;
	readonly method: keyof Poser;
	readonly args: readonly unknown[];
}

/** Inside a worker: answers the calls of a `PoserWorker`, in order. */
export function servePoser(poser: Poser): void {
	self.addEventListener("message", ({ data: { id, method, args } }: MessageEvent<PoserCall>) => {
		try {
			self.postMessage({ id, result: Reflect.apply(poser[method], poser, args) } satisfies Reply);
		} catch (error) {
			self.postMessage({ id, error: errorMessage(error) } satisfies Reply);
		}
	});
}
