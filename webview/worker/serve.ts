import { type BirpcReturn, createBirpc } from "birpc";

/** Inside a worker: answers the calls of a `RemoteWorker` with the methods of `api`. The result sends it `Events`. */
export function serve<Events extends object>(api: object): BirpcReturn<Events, object, false>["$callEvent"] {
	return createBirpc<Events, object, false>(api, {
		post: (reply) => self.postMessage(reply),
		on: (receive) => self.addEventListener("message", ({ data }) => receive(data)),
		bind: "functions",
		proxify: false,
	}).$callEvent;
}
