import type { RuntimeVersion } from "../core/protocol/version";
import type { Poser } from "./poser";

/** Loads one version's runtime, and no other, on first use. */
export async function loadPoser(version: RuntimeVersion): Promise<Poser> {
	return (await VERSIONS[version]()).createPoser();
}

const VERSIONS: Record<RuntimeVersion, () => Promise<{ createPoser(): Poser }>> = {
	"4.0": () => import("./versions/spine-4.0"),
	"4.1": () => import("./versions/spine-4.1"),
	"4.2": () => import("./versions/spine-4.2"),
	"4.3": () => import("./versions/spine-4.3"),
};
