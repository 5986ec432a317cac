import type { Section } from "../panels/sections";
import { CurveSection } from "./curve-section";
import { editing } from "./mode";
import { OrderSection } from "./order-section";

/** While editing, two more sections follow the first. */
export function withEditingSections(sections: readonly Section[]): readonly Section[] {
	return editing.value ? sections.toSpliced(1, 0, ...EDITING_SECTIONS) : sections;
}

const EDITING_SECTIONS: readonly Section[] = [
	{ id: "curve", title: "Curve", Content: CurveSection },
	{ id: "order", title: "Order", Content: OrderSection },
];
