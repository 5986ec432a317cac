/** An attachment's address: `key` is its key in the skin, which need not be its name. */
export interface AttachmentAddress {
	readonly skin: string;
	readonly slot: string;
	readonly key: string;
}

/** What a place in the text is about. With no `animation`, it is about the setup pose. */
export interface Subject {
	readonly pointer: string;
	readonly animation?: string;
	/** Seconds, as written. Absent inside an animation but outside its keys. */
	readonly time?: number;
	readonly timeline?: SubjectTimeline;
	readonly skin?: string;
	readonly bone?: string;
	readonly slot?: string;
	/** The attachment that must be on show for the subject to be seen. */
	readonly attachment?: AttachmentAddress;
	/** In a timeline of `attachment`: the skins that have a linked mesh in its place, on which the timeline plays too. */
	readonly linkedInSkins?: readonly string[];
	/** When the subject shows only with a skin, and not with one in particular: those that would do. */
	readonly anyOfSkins?: readonly string[];
	/** The vertex of `attachment` whose number is under the cursor. */
	readonly vertex?: number;
	/** The vertices of the triangle or edge whose number is under the cursor. */
	readonly corners?: readonly number[];
	/** In a deform key: the vertices that the key moves. */
	readonly movedVertices?: readonly number[];
	/** In a sequence key: the frame that the key starts on, counted from 0. */
	readonly sequenceFrame?: { readonly index: number; readonly count: number; readonly region: string };
}

export interface SubjectTimeline {
	readonly pointer: string;
	/** The format's own name: "deform", "rotate", "drawOrder". */
	readonly kind: string;
	/** For people: "cloth / flag deform". */
	readonly label: string;
	/** Seconds, as written, one for each key. */
	readonly keyTimes: readonly number[];
	/** Absent between keys. */
	readonly keyIndex?: number;
}

/** A part of the rig to find in the text. */
export type RevealTarget =
	| { readonly pointer: string }
	| { readonly bone: string }
	| { readonly slot: string }
	| { readonly skin: string }
	| { readonly constraint: { readonly kind: string; readonly name: string } }
	| {
			readonly attachment: AttachmentAddress;
			readonly vertex?: number;
			/** The pointer of a deform key, to find the vertex's numbers there and not in the setup. */
			readonly deformKey?: string;
	  };
