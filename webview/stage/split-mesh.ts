import { type DrawnMesh, VERTEX_SIZE } from "../../runtime/frame";

type Triangles = Pick<DrawnMesh, "vertices" | "triangles">;

/** Cuts a mesh into parts that each fit a batch of `capacity` vertices and as many triangles. */
export function* splitMesh(mesh: Triangles, capacity: number): Generator<Triangles> {
	if (mesh.vertices.length <= capacity * VERTEX_SIZE && mesh.triangles.length <= capacity * 3) {
		yield mesh;
		return;
	}
	// Each corner gets a vertex of its own, so that a cut can fall between any two triangles.
	const cornersInPart = capacity - (capacity % 3);
	for (let first = 0; first < mesh.triangles.length; first += cornersInPart) {
		const corners = mesh.triangles.subarray(first, first + cornersInPart);
		const vertices = new Float32Array(corners.length * VERTEX_SIZE);
		corners.forEach((vertex, corner) => {
			vertices.set(mesh.vertices.subarray(vertex * VERTEX_SIZE, (vertex + 1) * VERTEX_SIZE), corner * VERTEX_SIZE);
		});
		yield { vertices, triangles: corners.map((_, corner) => corner) };
	}
}
