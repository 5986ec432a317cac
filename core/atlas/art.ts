import type { Atlas } from "./atlas";

/** What was found of a rig's art, as plain data. */
export type Art = AtlasArt | LooseArt | NoArt;

export interface NamedAtlas {
	readonly fileName: string;
	readonly atlas: Atlas;
}

export interface AtlasArt extends NamedAtlas {
	readonly kind: "atlas";
	/** By page name. */
	readonly images: ReadonlyMap<string, PageImage>;
}

/** Any text reads as an atlas, with a page for each paragraph. Past this many, images are not looked for. */
export const MAX_PAGES = 1000;

export type PageImage =
	/** `alphaSample` is taken only for a page that says it is premultiplied. */
	| { readonly kind: "image"; readonly width: number; readonly height: number; readonly alphaSample?: AlphaSample }
	/** `neighbours` are the images in the folder where it should be. */
	| { readonly kind: "missing"; readonly neighbours: readonly string[] }
	| { readonly kind: "lfs-pointer" }
	/** The file is there, but is damaged or in a format that we cannot read, such as a GPU's own. */
	| { readonly kind: "unknown" };

/** Counts among some of an image's pixels. */
export interface AlphaSample {
	readonly partlyClear: number;
	/** Those of them whose colour is above their alpha. */
	readonly tooBright: number;
}

/** Images under `skeleton.images`, one for each region. */
export interface LooseArt {
	readonly kind: "loose";
	/** As the rig writes it. */
	readonly folder: string;
	/** File paths within the folder, by region name. Only subfolders that the rig names are looked in. */
	readonly files: ReadonlyMap<string, string>;
}

export interface NoArt {
	readonly kind: "none";
}
