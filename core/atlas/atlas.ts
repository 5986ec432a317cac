import type { Span } from "../protocol/problem";
import type { RegionLayout } from "../protocol/region-layout";

/** An atlas as the runtimes read it, with the place of everything in its text. */
export interface Atlas {
	readonly text: string;
	readonly blocks: readonly Block[];
	readonly pages: readonly AtlasPage[];
	/** By the name that a runtime looks up. Of two with one name, the first. */
	readonly regions: ReadonlyMap<string, AtlasRegion>;
}

/** A name, and the fields under it. */
export interface Block {
	readonly isPage: boolean;
	readonly line: AtlasWord;
	readonly fields: readonly AtlasField[];
}

export interface AtlasWord extends Span {
	readonly text: string;
}

/** One line, such as `bounds: 2, 2, 100, 40`. */
export interface AtlasField extends Span {
	readonly name: AtlasWord;
	/** One to five. */
	readonly values: readonly AtlasWord[];
}

/** A number that a runtime would read as NaN is NaN here too. */
export interface AtlasPage {
	/** The image's path from the atlas's folder. */
	readonly name: AtlasWord;
	readonly fields: readonly AtlasField[];
	readonly regions: readonly AtlasRegion[];
	readonly width: number;
	readonly height: number;
	readonly premultiplied: boolean;
}

export interface AtlasRegion extends RegionLayout {
	/** The whole line: from 4.0, the runtimes do not trim it. */
	readonly name: AtlasWord;
	readonly fields: readonly AtlasField[];
}
