/** What the search for art must know of a rig, whether that is JSON or binary. */
export interface ArtNeeds {
	/** Not called when the name of a file settles the matter. */
	regions(): ReadonlySet<string>;
	/** `skeleton.images`. The editor writes "" for a project with no such folder. */
	readonly imageFolder?: string | undefined;
}
