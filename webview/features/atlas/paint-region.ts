import { counted, listed, quote } from "../../../core/base/wording";
import type { RegionTrial } from "../../../core/protocol/panel-messages";
import type { Pixels } from "../../../core/protocol/pixels";
import type { RegionLayout } from "../../../core/protocol/region-layout";
import type { RegionDescription } from "../../../runtime/description";
import { premultiply, unpremultiply } from "../../../runtime/drawing/pixels";
import type { LoadedRig } from "../../state/loaded-rig";
import { AS_IN_THE_FILE, decodeImage } from "../../state/pages";
import type { RigSession } from "../../state/rig-session";
import type { Size } from "../../state/viewport";
import { readPixels } from "./read-pixels";
import { applyPatch, type RegionPatch, stretchedRegion, trimmed } from "./region-patch";
import { sharersOf, undrawnPixels } from "./shared-pixels";

/** A page with another image in one of its regions. */
export interface PaintedPage {
	readonly image: ImageBitmap;
	/** The page as its file has it. */
	readonly original: ImageBitmap;
	readonly uri: string;
	readonly size: Size;
	readonly patch: RegionPatch;
	/** For people: what became of the image, and what else changes with it. */
	readonly notes: readonly string[];
	/** Whether the rig's meshes had a say, so that an edit of the text may change it. */
	readonly followsMeshes: boolean;
}

/** Throws, for people, why it cannot. */
export async function paintRegion(session: RigSession, rig: LoadedRig, trial: RegionTrial): Promise<PaintedPage> {
	const { pages, regions } = await rig.poser.call("describe");
	const said = regions.find(({ name }) => name === trial.region);
	if (!said) throw new Error("The rig's art has no such region now.");
	const [page, saidSize, uri] = [session.savedPages.value[said.page], pages[said.page], rig.pages[said.page]?.uri];
	if (!page || !saidSize || !uri) throw new Error("The region's page cannot be shown.");
	const size = { width: page.image.width, height: page.image.height };
	const region = stretchedRegion(said, saidSize, size);
	const sides = [region.width, region.height, region.originalWidth, region.originalHeight];
	if (!sides.every((side) => side > 0)) throw new Error("The region has no pixels.");
	if (region.degrees % 90 !== 0) throw new Error(`The region is turned by ${region.degrees} degrees.`);

	const { pixels, notes } = await fitted(await session.call("readTrialImage", null), trial.imageName, region);
	const { twins, neighbours } = sharersOf(said, regions);
	const uvs = neighbours.length > 0 ? await meshTriangles(session, trial.region) : undefined;
	const kept = uvs && undrawnPixels(region, uvs);
	if (twins.length > 0) notes.push(`It also changes ${named(twins)}, packed into the same pixels.`);
	if (kept) notes.push(`It overlaps ${named(neighbours)}, so only what its meshes draw is replaced.`);
	else if (neighbours.length > 0) notes.push(`It overlaps ${named(neighbours)}, which may change too.`);

	const patch = { region, pixels: page.premultiplied ? premultiply(pixels) : pixels, kept };
	const { data } = applyPatch(readPixels(page.image), patch);
	const painted = new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), size.width, size.height);
	const image = await createImageBitmap(painted, AS_IN_THE_FILE);
	return { image, original: page.image, uri, size, patch, notes, followsMeshes: neighbours.length > 0 };
}

/** An image of the region's size, before or after trimming, is taken as it is. Any other is stretched to the first. */
async function fitted(
	file: Uint8Array<ArrayBuffer>,
	name: string,
	region: RegionLayout,
): Promise<{ pixels: Pixels; notes: string[] }> {
	const image = await decodeImage(name, file);
	try {
		if (image.width === region.width && image.height === region.height) return { pixels: readPixels(image), notes: [] };
		const [width, height] = [region.originalWidth, region.originalHeight];
		const fits = image.width === width && image.height === height;
		const { pixels, cutOff } = trimmed(fits ? readPixels(image) : await resized(file, { width, height }), region);
		const keepsShape = Math.abs(image.width * height - image.height * width) <= Math.max(image.width, image.height);
		const sizes = `from ${image.width} × ${image.height} to ${width} × ${height} pixels`;
		const notes = fits ? [] : [`It is ${keepsShape ? "scaled" : "stretched"} ${sizes}.`];
		if (cutOff > 0) notes.push(`The region's margins were stripped, which cuts off ${counted(cutOff, "pixel")}.`);
		return { pixels, notes };
	} finally {
		image.close();
	}
}

/** Colours are mixed premultiplied, or those of clear pixels would tint the edges. */
async function resized(file: Uint8Array<ArrayBuffer>, { width, height }: Size): Promise<Pixels> {
	const image = await createImageBitmap(new Blob([file]), {
		...AS_IN_THE_FILE,
		premultiplyAlpha: "premultiply",
		resizeWidth: width,
		resizeHeight: height,
		resizeQuality: "high",
	});
	try {
		return bled(unpremultiply(readPixels(image)));
	} finally {
		image.close();
	}
}

/** Gives each clear pixel the colour of a visible one beside it, as a packer does. Filtering would mix in its black. */
function bled(pixels: Pixels): Pixels {
	const { width, data } = pixels;
	const beside = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
	for (let pixel = 0; pixel < data.length / 4; pixel++) {
		if (data[pixel * 4 + 3]) continue;
		const step = beside.find((step) => data[(pixel + step) * 4 + 3]);
		if (step) data.copyWithin(pixel * 4, (pixel + step) * 4, (pixel + step) * 4 + 3);
	}
	return pixels;
}

/** Undefined unless meshes alone draw the region. */
async function meshTriangles({ loader }: RigSession, region: string): Promise<readonly number[] | undefined> {
	const ask = loader.askWholeRig("skins", async ({ poser }) => ({ uvs: await poser.call("meshTriangles", region) }));
	const answer = await ask?.();
	if (!answer) throw new Error("The text has just changed.");
	return answer.uvs ?? undefined;
}

const MOST_NAMED = 3;

function named(regions: readonly RegionDescription[]): string {
	const names = regions.slice(0, MOST_NAMED).map(({ name }) => quote(name));
	return listed(regions.length > MOST_NAMED ? [...names, `${regions.length - MOST_NAMED} more`] : names, "and");
}
