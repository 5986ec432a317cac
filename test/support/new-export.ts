/**
 * What an artist's next export does to a file whose rig looks and moves the same: each mesh's vertices get new numbers,
 * each vertex's weights a new order, and a bone and a slot are inserted. It shares no code with the product.
 *
 * `oldVertices(skin, slot, key)[n]` is the old number of the vertex that is now `n`; it is undefined for what is no mesh.
 * The text is laid out with tabs, or minified if the old one was.
 */
export function newExport(text: string, seed: number) {
	const json = JSON.parse(text.replace(/^\uFEFF/, ""));
	const below = seeded(seed);
	const [bone, slot] = [`inserted-bone-${seed}`, `inserted-slot-${seed}`];
	const boneAt = 1 + below(json.bones.length);
	json.bones.splice(boneAt, 0, { name: bone, parent: json.bones[0].name, x: 7, rotation: 30 });
	insertSlot(json, { name: slot, bone }, below((json.slots?.length ?? 0) + 1));

	const changes = new Map();
	for (const { attachments = {} } of json.skins ?? []) {
		for (const attachment of Object.values(attachments).flatMap(Object.values)) {
			if (attachment.vertices) changes.set(attachment, renumber(attachment, boneAt, below));
		}
	}
	const changeAt = (skin, slot, key) => {
		const attachment = json.skins.find(({ name }) => name === skin)?.attachments?.[slot]?.[key];
		const source = attachment?.source ?? attachment?.parent;
		return source ? changeAt(attachment.skin || "default", attachment.slot || slot, source) : changes.get(attachment);
	};
	for (const animation of Object.values(json.animations ?? {})) {
		for (const [skin, slots] of Object.entries(animation.attachments ?? animation.deform ?? {})) {
			for (const [slot, keys] of Object.entries(slots)) {
				for (const [key, timelines] of Object.entries(keys)) {
					const change = changeAt(skin, slot, key);
					const deform = Array.isArray(timelines) ? timelines : (timelines.deform ?? []);
					if (change) for (const frame of deform) reorderRun(frame, change.oldPairs);
				}
			}
		}
	}
	return {
		text: JSON.stringify(json, null, text.trim().includes("\n") ? "\t" : undefined),
		bone,
		slot,
		oldVertices: (skin: string, slot: string, key: string): number[] | undefined =>
			changeAt(skin, slot, key)?.oldVertices,
	};
}

/** The x, y pairs of a new export's mesh, in the order that the old export had them. */
export function inOldOrder(pairs: ArrayLike<number>, oldVertices: number[] | undefined): number[] {
	const ordered = Array.from(pairs);
	for (const [now, old] of (oldVertices ?? []).entries())
		ordered.splice(old * 2, 2, pairs[now * 2], pairs[now * 2 + 1]);
	return ordered;
}

function seeded(seed: number) {
	let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
	return (limit: number) => {
		state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
		return Math.floor((state / 2 ** 32) * limit);
	};
}

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

function shuffled(items, below) {
	const result = [...items];
	for (let at = result.length - 1; at > 0; at--) {
		const other = below(at + 1);
		[result[at], result[other]] = [result[other], result[at]];
	}
	return result;
}

/** A mesh's hull starts at another vertex, and the inner ones are shuffled. Paths and polygons keep their order. */
function renumber(attachment, boneAt, below) {
	const { uvs, vertices, hull = 0 } = attachment;
	const count = uvs ? uvs.length / 2 : attachment.vertexCount;
	const start = 1 + below(Math.max(hull - 1, 0));
	const order = uvs
		? [...range(0, hull).map((at) => (at + start) % hull), ...shuffled(range(hull, count), below)]
		: range(0, count);
	const pairsOf = (numbers) => order.flatMap((old) => numbers.slice(old * 2, old * 2 + 2));
	if (uvs) {
		const newNumber = new Map(order.map((old, now) => [old, now]));
		attachment.uvs = pairsOf(uvs);
		attachment.triangles = attachment.triangles.map((old) => newNumber.get(old));
		if (attachment.edges) attachment.edges = attachment.edges.map((old) => newNumber.get(old / 2) * 2);
	}
	const oldVertices = uvs && order;
	if (vertices.length === count * 2) {
		attachment.vertices = pairsOf(vertices);
		return { oldVertices, oldPairs: order };
	}
	let [at, pair] = [0, 0];
	const weights = range(0, count).map(() =>
		range(0, vertices[at++]).map(() => {
			const [bone, ...rest] = vertices.slice(at, at + 4);
			at += 4;
			return { pair: pair++, numbers: [bone < boneAt ? bone : bone + 1, ...rest] };
		}),
	);
	const reordered = order.map((old) => shuffled(weights[old], below));
	attachment.vertices = reordered.flatMap((own) => [own.length, ...own.flatMap(({ numbers }) => numbers)]);
	return { oldVertices, oldPairs: reordered.flat().map(({ pair }) => pair) };
}

function reorderRun(frame, oldPairs) {
	const { vertices, offset = 0 } = frame;
	if (!vertices) return;
	const all = oldPairs.flatMap((old) => [vertices[old * 2 - offset] ?? 0, vertices[old * 2 + 1 - offset] ?? 0]);
	const first = all.findIndex(Boolean);
	frame.offset = first > 0 ? first : undefined;
	frame.vertices = first < 0 ? undefined : all.slice(first, all.findLastIndex(Boolean) + 1);
}

/** In each draw order key the old slots keep their order, and the new one goes behind the next that the key leaves alone. */
function insertSlot(json, slot, at) {
	json.slots ??= [];
	const before = json.slots.map(({ name }) => name);
	json.slots.splice(at, 0, slot);
	const after = json.slots.map(({ name }) => name);
	for (const animation of Object.values(json.animations ?? {})) {
		for (const { offsets = [] } of animation.drawOrder ?? animation.draworder ?? []) {
			const placed = new Map(offsets.map(({ slot, offset }) => [before.indexOf(slot) + offset, slot]));
			const moved = new Set(placed.values());
			const rest = before.filter((name) => !moved.has(name));
			const order = before.map((_, place) => placed.get(place) ?? rest.shift());
			const next = before.slice(at).find((name) => !moved.has(name));
			order.splice(next === undefined ? order.length : order.indexOf(next), 0, slot.name);
			for (const move of offsets) move.offset = order.indexOf(move.slot) - after.indexOf(move.slot);
		}
	}
}
