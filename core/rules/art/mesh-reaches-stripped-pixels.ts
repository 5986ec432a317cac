import { asMeant } from "../../atlas/as-meant";
import type { Atlas, AtlasPage, AtlasRegion } from "../../atlas/atlas";
import { farCorner } from "../../atlas/region-extent";
import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import { packedPlace } from "../../protocol/region-layout";
import { allAttachments, describeAttachment } from "../../rig/attachments";
import type { Declarations } from "../../rig/declarations";
import { geometryOwner } from "../../rig/links";
import { imageOf } from "../../rig/regions";
import type { Attachment, Rig, Skin } from "../../rig/rig";
import type { Report, Rule } from "../rule";

export const meshReachesStrippedPixels: Rule = {
	code: "mesh-reaches-stripped-pixels",
	severity: "suspicion",
	effect: "misplays",
	what: "The packer stripped white space from a region, but a mesh's triangles cover some of what was stripped, and another region now lies there.",
	why: "The mesh shows a piece of that other image. Pack again with the project open in the packer, so that it keeps what meshes cover, or with stripping off.",
	example: {
		bad: "flag\nbounds: 30, 12, 60, 24\noffsets: 20, 8, 100, 40\nstar\nbounds: 92, 12, 24, 24",
		good: "flag\nbounds: 2, 2, 100, 40\nstar\nbounds: 104, 12, 24, 24",
		language: "text",
	},
	check: {
		file({ art }, { rig, report }): void {
			if (art?.kind === "atlas") for (const fault of faultsWith(rig.skins)(art.atlas, rig)) report(fault);
		},
	},
};

/** In pixels. An atlas that was scaled rounds each edge, and the padding between regions hides that. */
const SLACK = 2;

const faultsWith = memoised((skins: Declarations<Skin>) =>
	memoised((atlas: Atlas, rig: Rig): Report[] => {
		const stripped = strippedRegions(atlas);
		return (stripped.size > 0 ? allAttachments({ skins }) : []).flatMap((attachment) => {
			const owner = geometryOwner(rig, attachment);
			for (const name of (owner?.kind === "mesh" && imageOf(attachment)?.regions) || []) {
				const shown = owner && stripped.get(name)?.(owner);
				if (!shown) continue;
				const message = `The atlas strips pixels of ${quote(name)} that ${describeAttachment(attachment)} covers, so it shows part of ${quote(shown.name.text)}.`;
				return [{ at: attachment.node, part: "name", message }];
			}
			return [];
		});
	}),
);

/** By the name of each, the neighbour that a mesh would show with it. */
const strippedRegions = memoised((atlas: Atlas) => {
	const placed = asMeant(atlas).pages.flatMap((page) => page.regions.map((region) => ({ page, region })));
	const stripped = placed.filter(
		({ region }) => region.width < region.originalWidth || region.height < region.originalHeight,
	);
	// An edit to one skin leaves the meshes of the others as they were.
	const entries = stripped.map(({ region, page }) => {
		return [region.name.text, memoised((mesh: Attachment) => neighbourUnder(mesh, region, page))] as const;
	});
	return new Map(entries.reverse());
});

type Point = readonly [number, number];

function neighbourUnder({ node }: Attachment, region: AtlasRegion, page: AtlasPage): AtlasRegion | undefined {
	const uvs = node.member("uvs")?.numbers() ?? [];
	const { width, height, originalWidth, originalHeight, offsetX, offsetY } = region;
	const xOf = (vertex: number): number => (uvs[vertex * 2] ?? 0) * originalWidth - offsetX;
	const yOf = (vertex: number): number => ((uvs[vertex * 2 + 1] ?? 0) - 1) * originalHeight + offsetY + height;
	let reachesOut = false;
	for (let vertex = 0; vertex < uvs.length / 2 && !reachesOut; vertex++) {
		reachesOut =
			Math.abs(xOf(vertex) - width / 2) > width / 2 + SLACK || Math.abs(yOf(vertex) - height / 2) > height / 2 + SLACK;
	}
	if (!reachesOut) return undefined;

	const corners = (node.member("triangles")?.numbers() ?? []).map((vertex): Point => {
		const [x, y] = packedPlace(region, xOf(vertex) - 0.5, yOf(vertex) - 0.5);
		return [region.x + x + 0.5, region.y + y + 0.5];
	});
	const triangles = Array.from({ length: corners.length / 3 }, (_, index) => corners.slice(index * 3, index * 3 + 3));
	const [own, reach] = [boxOf(region), boxAround(corners)];
	// Regions whose boxes overlap were packed by their outlines, or are one image under two names.
	return page.regions.find((other) => {
		const box = boxOf(other);
		return overlap(box, reach) && !overlap(box, own) && triangles.some((triangle) => enters(triangle, box));
	});
}

interface Box {
	readonly left: number;
	readonly top: number;
	readonly right: number;
	readonly bottom: number;
}

/** Without its outermost pixels, which are mostly clear. */
function boxOf(region: AtlasRegion): Box {
	const { x, y } = farCorner(region);
	return { left: region.x + 1, top: region.y + 1, right: x - 1, bottom: y - 1 };
}

function boxAround(points: readonly Point[]): Box {
	const along = (axis: 0 | 1, pick: typeof Math.min): number =>
		points.reduce((extreme, point) => pick(extreme, point[axis]), points[0]?.[axis] ?? 0);
	return { left: along(0, Math.min), top: along(1, Math.min), right: along(0, Math.max), bottom: along(1, Math.max) };
}

function overlap(one: Box, other: Box): boolean {
	return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** They meet unless an edge of one has all of the other outside it. */
function enters(triangle: readonly Point[], box: Box): boolean {
	return (
		overlap(boxAround(triangle), box) &&
		triangle.every((from, index) => {
			const [to = from, opposite = from] = [triangle.at(index - 1), triangle.at(index - 2)];
			const sideOf = (x: number, y: number): number =>
				(to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
			return [box.left, box.right].some((x) =>
				[box.top, box.bottom].some((y) => sideOf(x, y) * sideOf(...opposite) > 0),
			);
		})
	);
}
