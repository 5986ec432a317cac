/** In bytes. The library has one build for Node and the browser, so it cannot import `node:v8`. A browser tells no limit. */
export function heapLimit(): number | undefined {
	const { process } = globalThis as { process?: { getBuiltinModule?(id: "v8"): V8 } };
	return process?.getBuiltinModule?.("v8").getHeapStatistics().heap_size_limit;
}

interface V8 {
	getHeapStatistics(): { heap_size_limit: number };
}
