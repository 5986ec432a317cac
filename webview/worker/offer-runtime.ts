import type { RuntimeVersion } from "../../core/protocol/version";
import type { Poser } from "../../runtime/poser";
import { serve } from "./serve";

type Runtimes = Map<RuntimeVersion, () => Poser>;

/** Bundles that are joined into one script share nothing else. */
const scope = globalThis as { collectedRuntimes?: Runtimes };

/** What a runtime's bundle does: it serves a poser, unless a bundle before it collects runtimes. */
export function offerRuntime(version: RuntimeVersion, createPoser: () => Poser): void {
	if (scope.collectedRuntimes) scope.collectedRuntimes.set(version, createPoser);
	else serve(createPoser());
}

/** For a worker that needs several runtimes, and should not ship them again. The bundles after its own fill the map. */
export function collectRuntimes(): Runtimes {
	scope.collectedRuntimes = new Map();
	return scope.collectedRuntimes;
}
