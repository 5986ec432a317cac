import { effect, signal } from "@preact/signals";
import { background } from "../state/view-options";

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
	"text",
] as const;

export type Theme = Readonly<Record<(typeof COLOR_NAMES)[number] | "font", string>>;

export const theme = signal(readTheme());

/** VS Code changes the theme by rewriting the root's style and the body's class. */
export function followTheme(): void {
	const observer = new MutationObserver(() => {
		theme.value = readTheme();
	});
	observer.observe(document.documentElement, { attributeFilter: ["style"] });
	observer.observe(document.body, { attributeFilter: ["class", "data-background"] });
	effect(() => {
		document.body.dataset.background = background.value;
	});
}

function readTheme(): Theme {
	const style = getComputedStyle(document.body);
	const colors = COLOR_NAMES.map((name) => [name, style.getPropertyValue(`--stage-${name}`)]);
	return { ...Object.fromEntries(colors), font: `11px ${style.fontFamily}` };
}
