import { getHeapStatistics } from "node:v8";

/** In bytes. */
export function heapLimit(): number | undefined {
	return getHeapStatistics().heap_size_limit;
}
