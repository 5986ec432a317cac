import type { Atlas } from "./atlas";

/** What was found of a rig's art, as plain data. */
export type Art = AtlasArt | LooseArt | NoArt;

export interface AtlasArt {
	readonly kind: "atlas";
	readonly fileName: string;
	readonly atlas: Atlas;
	/** By page name. */
	readonly images: ReadonlyMap<string, PageImage>;
}

export type PageImage =
	| { readonly kind: "image"; readonly width: number; readonly height: number }
	/** `neighbours` are the images in the folder where it should be. */
	| { readonly kind: "missing"; readonly neighbours: readonly string[] }
	/** The file is there, but its size cannot be told, as with a GPU's own texture format. */
	| { readonly kind: "unknown" };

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
