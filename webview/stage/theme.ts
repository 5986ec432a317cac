import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";

/** The colours that canvases draw with. `stage.css` sets them from the user's theme. */
const COLOR_NAMES = [
	"backdrop",
	"ink",
	"halo",
	"wire",
	"bone",
	"focus",
	"moved",
	"cursor",
	"mesh",
	"guide",
	"problem",
	"warning",
	"suspicion",
	"fix",
	"text",
] as const;

export type Theme = Readonly<Record<(typeof COLOR_NAMES)[number] | "font", string>>;

/** VS Code changes the theme by rewriting the root's style and the body's class. */
export function useTheme(): ReadonlySignal<Theme> {
	const theme = useSignal(useMemo(readTheme, []));
	useLayoutEffect(() => {
		const read = (): void => {
			theme.value = readTheme();
		};
		const observer = new MutationObserver(read);
		observer.observe(document.documentElement, { attributeFilter: ["style"] });
		observer.observe(document.body, { attributeFilter: ["class", "data-background"] });
		return () => observer.disconnect();
	}, []);
	return theme;
}

function readTheme(): Theme {
	const style = getComputedStyle(document.body);
	const colors = COLOR_NAMES.map((name) => [name, style.getPropertyValue(`--stage-${name}`)]);
	return { ...Object.fromEntries(colors), font: `11px ${style.fontFamily}` };
}
