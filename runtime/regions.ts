import type { Atlas, Page, Region, RegionFinder } from "./adapters/spine-objects";

/** An atlas's regions by name. A name that it lacks gets a stand-in, so that a rig poses with any art or none. */
export class Regions implements RegionFinder {
	readonly #byName = new Map<string, Region>();
	readonly #standIns = new Map<string, Region>();
	readonly #pageIndices: ReadonlyMap<Page | null, number>;

	constructor(readonly atlas: Atlas) {
		this.#pageIndices = new Map(atlas.pages.map((page, index) => [page, index]));
		// The first of two regions with one name wins, as in TextureAtlas.findRegion.
		for (const region of atlas.regions.toReversed()) this.#byName.set(region.name, region);
	}

	findRegion(name: string): Region {
		const known = this.#byName.get(name) ?? this.#standIns.get(name);
		if (known) return known;
		const standIn = { name, ...STAND_IN };
		this.#standIns.set(name, standIn);
		return standIn;
	}

	/** Undefined for a stand-in. */
	pageIndex(region: Region): number | undefined {
		return this.#pageIndices.get(region.page);
	}
}

/** An untrimmed image, which gives a region attachment its full width and height. */
const STAND_IN = {
	page: null,
	u: 0,
	v: 0,
	u2: 1,
	v2: 1,
	width: 1,
	height: 1,
	originalWidth: 1,
	originalHeight: 1,
	offsetX: 0,
	offsetY: 0,
	degrees: 0,
};
