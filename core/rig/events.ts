import type { JsonNode } from "../json/json-node";

/** spine-csharp reads the volume and the balance only of such an event. */
export function hasAudio(event: JsonNode | undefined): boolean {
	return event?.member("audio")?.kind === "string";
}
