// Written by `npm run generate` from core/refactor/registry.ts.

/** An edit, in the rig's own terms. */
export type Intent =
	| {
			/** Rewrites the rig for a later version of Spine, and lists what has no exact counterpart there. */
			readonly kind: "upgrade";
			/** The version to reach. */
			readonly to: "3.8" | "4.0" | "4.1" | "4.2" | "4.3";
	  }
	| {
			/** Rewrites the rig for an older version of Spine, and lists what is lost. */
			readonly kind: "downgrade";
			/** The older version to reach. */
			readonly to: "3.8" | "4.0" | "4.1" | "4.2" | "4.3";
	  }
	| {
			/** Splits an edge or a triangle of a mesh. No other vertex moves in any pose, and edges nearby are turned where they would leave a sliver. */
			readonly kind: "addVertex";
			/** The mesh, or a linked mesh that shares it. */
			readonly mesh: { skin: string, slot: string, key: string };
			/** The two vertices of an edge, or the three of a triangle, counted from 0. */
			readonly between: number[];
			/** How near it lies to each of those. Without them, in the middle, or on a side of a triangle that is too thin for that. */
			readonly shares?: number[];
			/** Turns no edge, so that every pose stays exactly, though slivers may be left. */
			readonly keepEdges?: boolean;
	  }
	| {
			/** Removes a vertex of a mesh, and closes the hole. No other vertex moves. */
			readonly kind: "removeVertex";
			/** The mesh, or a linked mesh that shares it. */
			readonly mesh: { skin: string, slot: string, key: string };
			/** The vertex, counted from 0. */
			readonly vertex: number;
	  }
	| {
			/** Turns a region attachment into a mesh: a grid, or the outline of its image. The picture stays as it was. */
			readonly kind: "regionToMesh";
			/** The region attachment. */
			readonly region: { skin: string, slot: string, key: string };
			/** A grid, unless this asks for the outline of the image's pixels. */
			readonly shape?: "grid" | "outline";
			/** How many cells across. In an outline, the cells space the vertices. */
			readonly columns?: number;
			/** How many cells down. Where either is left out the cells are about square, with 4 along the longer side if both are. */
			readonly rows?: number;
	  }
	| {
			/** Weights each vertex of a mesh to the nearest of some bones. The setup pose and the deform keys look as they did. */
			readonly kind: "bindMesh";
			/** The mesh, or a linked mesh that shares it. */
			readonly mesh: { skin: string, slot: string, key: string };
			/** The bones to bind it to, in place of any that it has. */
			readonly bones: string[];
			/** The most bones for one vertex. Without it, 4. */
			readonly maxInfluences?: number;
	  }
	| {
			/** Gives a mesh the deform keys of another, such as its like in another skin. Their vertices may differ. */
			readonly kind: "copyDeform";
			/** The mesh that has the deform keys. */
			readonly from: { skin: string, slot: string, key: string };
			/** The mesh to give them to, in any skin. */
			readonly to: { skin: string, slot: string, key: string };
			/** The animation whose keys to copy. Without it, every one. */
			readonly animation?: string;
	  }
	| {
			/** Scales the time of an animation, or of a span of it. Keys after the span move along with its end. */
			readonly kind: "retime";
			/** The animation to retime. */
			readonly animation: string;
			/** How many times as long it is to take: 2 is half the speed. */
			readonly scale: number;
			/** Where the span starts, in seconds. Without it, at 0. */
			readonly from?: number;
			/** Where the span ends, in seconds. Without it, at the animation's end. */
			readonly to?: number;
	  }
	| {
			/** Makes an animation play backwards: the pose at a time is the old one that long before the end. */
			readonly kind: "reverseAnimation";
			/** The animation to start from. */
			readonly animation: string;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Gives each side the mirrored keys of the other, deforms too. Parts are paired by name. */
			readonly kind: "mirrorAnimation";
			/** The animation to start from. */
			readonly animation: string;
			/** Other words or names that pair up, such as front/rear, near/far. Left and right always do. */
			readonly pairs?: string;
			/** False to swap the sides' keys and flip nothing, as suits a rig seen from the side. */
			readonly flip?: boolean;
			/** Whether to interpolate a deform whose mesh has no mirror image vertex for vertex, or to leave it. */
			readonly estimate?: boolean;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Makes every timeline end as it starts, so that the animation repeats with no jump. */
			readonly kind: "closeLoop";
			/** The animation to start from. */
			readonly animation: string;
			/** How many seconds to add for the way back to the start. Without it, the last keys change. */
			readonly over?: number;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Moves an animation's keys later or earlier, or round its loop. */
			readonly kind: "shiftAnimation";
			/** The animation to start from. */
			readonly animation: string;
			/** How many seconds later the keys come, or earlier when below 0. */
			readonly by: number;
			/** Whether what passes one end comes in at the other, as suits a loop. */
			readonly wrap?: boolean;
			/** Whether a curve that is cut becomes two curves, about 1% off, in place of exact linear keys. */
			readonly smooth?: boolean;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Scales how far an animation's keys, curves and deforms are from the setup pose. */
			readonly kind: "scaleStrength";
			/** The animation to start from. */
			readonly animation: string;
			/** How many times as far from the setup pose the keys go: 0.5 is half as strong. */
			readonly strength: number;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Removes the keys without which no bone or vertex moves by more than a tolerance. */
			readonly kind: "removeIdleKeys";
			/** The animation to start from. */
			readonly animation: string;
			/** How far any bone or vertex may move, in the skeleton's units, such as 0.5. Without it, 0. */
			readonly tolerance?: number;
			/** Pointers from the animation to the timelines to change, or to what holds them: `/bones/hip/rotate`, `/slots`. Without it, all. */
			readonly timelines?: string[];
			/** The new animation's name. Without it, the animation itself changes. */
			readonly name?: string;
	  }
	| {
			/** Adds a bone that lies on its parent, with no transform of its own. Weights keep their bones. */
			readonly kind: "insertBone";
			/** Its name. */
			readonly name: string;
			/** The bone that it hangs from. */
			readonly parent: string;
			/** A child of `parent`, which then hangs from the new bone. */
			readonly child?: string;
	  }
	| {
			/** Hangs a bone from another parent, or moves it in the list. Weights keep their bones. */
			readonly kind: "moveBone";
			/** The bone to move. */
			readonly bone: string;
			/** The bone to hang it from. It keeps its place in the setup pose. */
			readonly parent?: string;
			/** The bone that it is to come before, or null for the end. */
			readonly before?: string | null;
	  }
	| {
			/** Adds an empty slot. Draw order keys keep their order. */
			readonly kind: "insertSlot";
			/** Its name. */
			readonly name: string;
			/** The bone that carries it. */
			readonly bone: string;
			/** The slot that it is to be drawn just behind, or null for the front. */
			readonly before: string | null;
	  }
	| {
			/** Moves a slot in the setup draw order. Draw order keys keep the order of the others. */
			readonly kind: "moveSlot";
			/** The slot to move. */
			readonly slot: string;
			/** The slot that it is to be drawn just behind, or null for the front. */
			readonly before: string | null;
	  }
	| {
			/** Deletes a bone, slot, skin, attachment, animation, event or constraint, and what cannot work without it. */
			readonly kind: "delete";
			/** The part to delete. */
			readonly part: { kind: "bone" | "slot" | "skin" | "animation" | "event" | "ik" | "transform" | "path" | "physics" | "slider", name: string } | { kind: "attachment", skin: string, slot: string, key: string };
	  }
	| {
			/** Renames a bone, slot, skin, attachment, animation, event or constraint wherever it is used. */
			readonly kind: "rename";
			/** The part to rename. */
			readonly part: { kind: "bone" | "slot" | "skin" | "animation" | "event" | "ik" | "transform" | "path" | "physics" | "slider", name: string } | { kind: "attachment", skin: string, slot: string, key: string };
			/** Its new name, or an attachment's new key. */
			readonly name: string;
	  }
	| {
			/** Copies a bone, slot, skin, attachment or animation under a new name, with its keys. */
			readonly kind: "duplicate";
			/** The part to copy. */
			readonly part: { kind: "bone" | "slot" | "skin" | "animation", name: string } | { kind: "attachment", skin: string, slot: string, key: string };
			/** The copy's name, or for an attachment its key. */
			readonly name: string;
	  }
	| {
			/** Copies animations, timelines or a span of keys from another skeleton, with deform keys carried by geometry. */
			readonly kind: "pasteAnimation";
			/** The JSON text of the skeleton to copy from. It may be of another version. */
			readonly source: string;
			/** True when `source` is the JSON form of a binary, which plays a keyed shear mix otherwise. */
			readonly sourceIsBinary?: boolean;
			/** The source's animations to copy. Without it, all. */
			readonly animations?: string[];
			/** Only the timelines at or under these paths in each animation, such as "bones/hip" or "bones/hip/rotate". */
			readonly timelines?: string[];
			/** Only the keys from this time on, in seconds. */
			readonly from?: number;
			/** Only the keys up to this time, in seconds. */
			readonly to?: number;
			/** The animation to paste as, or into. Without it, the one of the same name. */
			readonly as?: string;
			/** The time that `from`, or else 0, moves to. Without it, the keys keep their times. */
			readonly at?: number;
			/** This rig's names for parts of the source. A `to` of null leaves a part out, and `slot` limits the entry of an attachment to one slot of the source. */
			readonly map?: { kind?: "bone" | "slot" | "skin" | "attachment" | "event" | "ik" | "transform" | "path" | "physics" | "slider", slot?: string, from: string, to: string | null }[];
			/** True refuses the paste when any keys would be left out, or lose something in this version. */
			readonly strict?: boolean;
	  }
	| {
			/** Moves vertices of an attachment, in a deform key. */
			readonly kind: "dragVertices";
			/** Where a key is changed, or made if there is none. The time is in seconds. */
			readonly at: { animation: string, time: number };
			/** The attachment on show. A linked mesh that inherits is keyed on its source. */
			readonly attachment: { skin: string, slot: string, key: string };
			/** The vertices to move, counted from 0. */
			readonly vertices: number[];
			/** How far they move in the world. */
			readonly by: { x: number, y: number };
			/** The world axes of every bone as it is posed at the playhead, in setup order. */
			readonly pose: { a: number, b: number, c: number, d: number }[];
	  }
	| {
			/** Keys the shape that an attachment has at a time. */
			readonly kind: "bakeDeform";
			/** Where a key is changed, or made if there is none. The time is in seconds. */
			readonly at: { animation: string, time: number };
			/** The attachment on show. A linked mesh that inherits is keyed on its source. */
			readonly attachment: { skin: string, slot: string, key: string };
	  }
	| {
			/** Keys a shape between those of two deform keys. */
			readonly kind: "blendDeform";
			/** The JSON pointer of a deform timeline. */
			readonly timeline: string;
			/** Where the blend is keyed, in seconds. */
			readonly time: number;
			/** The index of one of the timeline's keys. */
			readonly from: number;
			/** The index of another. */
			readonly to: number;
			/** How much of `to` is in the blend, from 0 to 1. */
			readonly share: number;
	  }
	| {
			/** Moves, turns or scales a bone, in a key or in the setup pose. */
			readonly kind: "dragBone";
			/** Where the change is keyed. Without it, the setup pose changes. */
			readonly at?: { animation: string, time: number };
			/** The bone to change. */
			readonly bone: string;
			/** A move in the world, a turn in the world in degrees anticlockwise, or factors along the bone's own axes. */
			readonly change: { translate: { x: number, y: number } } | { rotate: number } | { scale: { x: number, y: number } };
			/** The world axes of every bone as it is posed at the playhead, in setup order. */
			readonly pose: { a: number, b: number, c: number, d: number }[];
	  }
	| {
			/** Moves or copies keys in time. A key replaces one that it lands on, except among events. */
			readonly kind: "moveKeys";
			/** Each key's JSON pointer and its new time. */
			readonly moves: { key: string, time: number }[];
			/** Leaves the keys where they are, and puts copies at the new times. */
			readonly copy?: boolean;
	  }
	| {
			/** Deletes keys. A timeline goes with its last key. */
			readonly kind: "deleteKeys";
			/** The keys' JSON pointers. */
			readonly keys: string[];
	  }
	| {
			/** Sets the curve from a key to the next. */
			readonly kind: "setCurve";
			/** The JSON pointer of the key that the curve leaves. */
			readonly key: string;
			/** Four numbers are x1, y1, x2, y2 of a Bézier, with each x a share of the time to the next key. */
			readonly curve: "linear" | "stepped" | [number, number, number, number];
			/** The channel whose values the y's are. Without it, each y is a share of every channel's change. */
			readonly channel?: number;
	  }
	| {
			/** Puts a slot next to another, in a draw order key. */
			readonly kind: "keyDrawOrder";
			/** Where a key is changed, or made if there is none. The time is in seconds. */
			readonly at: { animation: string, time: number };
			/** The slot that moves. */
			readonly slot: string;
			/** The slot that it goes next to. */
			readonly beside: string;
			/** Which side of that slot it goes. */
			readonly side: "behind" | "front";
	  };
