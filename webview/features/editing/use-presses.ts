import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Gesture, listenForPresses } from "../../stage/gestures";
import type { Point } from "../../state/viewport";

type Tool = (at: Point, event: PointerEvent, element: HTMLElement) => Gesture | undefined;

/** Offers the presses on an element to the tool of the latest render. */
export function usePresses(tool: Tool): RefObject<HTMLDivElement | null> {
	const element = useRef<HTMLDivElement>(null);
	const latest = useRef(tool);
	latest.current = tool;
	useLayoutEffect(() => {
		const [target, listening] = [element.current, new AbortController()];
		if (target) listenForPresses(target, [(at, event) => latest.current(at, event, target)], listening.signal);
		return () => listening.abort();
	}, []);
	return element;
}
