import { createBirpc } from "birpc";

/** Inside a worker: answers the calls of a `RemoteWorker` with the methods of `api`. */
export function serve(api: object): void {
	createBirpc(api, {
		post: (reply) => self.postMessage(reply),
		on: (receive) => self.addEventListener("message", ({ data }) => receive(data)),
		bind: "functions",
	});
}
