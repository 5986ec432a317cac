/** What the search for art must know of a rig. */
export interface ArtNeeds {
	regions(): ReadonlySet<string>;
	/** `skeleton.images`. The editor writes "" for a project with no such folder. */
	readonly imageFolder?: string | undefined;
}
