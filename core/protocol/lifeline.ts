/**
 * Nothing tells the owner of a web worker that it has died. So the server's worker holds a Web Lock for as long as it
 * lives, and names it in this notification. LSP lets any other client ignore a method that starts with `$/`.
 */
export interface Lifeline {
	readonly jsonrpc: "2.0";
	readonly method: "$/rigscope/lifeline";
	readonly params: { readonly lock: string };
}
