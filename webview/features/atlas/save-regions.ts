import type { Signal } from "@preact/signals";
import { errorMessage } from "../../../core/base/error-message";
import type { Pixels } from "../../../core/protocol/pixels";
import { packedPlace, type RegionLayout } from "../../../core/protocol/region-layout";
import type { RegionDescription } from "../../../runtime/description";
import { unpremultiply } from "../../../runtime/drawing/pixels";
import type { RigSession } from "../../state/rig-session";
import { encodePng } from "../export/encode-png";
import { readPixels } from "./read-pixels";

/** Saves each region as a PNG, in a new folder whose place the user chooses. */
export async function saveRegions(
	session: RigSession,
	regions: readonly RegionDescription[],
	savedCount: Signal<number | null>,
): Promise<void> {
	session.setNotice("regions", null);
	const pages = session.savedPages.value;
	try {
		if (!(await session.call("createFolder", { suffix: "regions" }))) return;
		let [count, skipped] = [0, 0];
		let read: { readonly page: number; readonly pixels: Pixels } | undefined;
		for (const region of regions) {
			savedCount.value = count;
			const page = pages[region.page];
			if (!page || !(region.originalWidth > 0 && region.originalHeight > 0)) {
				skipped++;
				continue;
			}
			if (read?.page !== region.page) read = { page: region.page, pixels: readPixels(page.image) };
			const bytes = await encodePng(regionPixels(read.pixels, region, page.premultiplied));
			await session.call("writeFile", { name: region.name, extension: "png", bytes });
			count++;
		}
		await session.call("closeFolder", { note: skipped > 0 ? `Regions with no image were left out: ${skipped}.` : "" });
	} catch (error) {
		session.reportFailure("regions", `Not all regions were saved. ${errorMessage(error)}`);
	} finally {
		savedCount.value = null;
	}
}

/** A region as it was before packing: upright, with its trimmed margins back, and with straight alpha. */
function regionPixels(page: Pixels, region: RegionLayout, premultiplied: boolean): Pixels {
	const [width, height] = [region.originalWidth, region.originalHeight];
	const data = new Uint8Array(width * height * 4);
	const top = height - region.height - region.offsetY;
	for (let y = Math.max(0, -top); y < Math.min(region.height, height - top); y++) {
		for (let x = Math.max(0, -region.offsetX); x < Math.min(region.width, width - region.offsetX); x++) {
			const [right, down] = packedPlace(region, x, y);
			const [pageX, pageY] = [region.x + right, region.y + down];
			if (pageX < 0 || pageX >= page.width) continue;
			const from = (pageY * page.width + pageX) * 4;
			const to = ((top + y) * width + region.offsetX + x) * 4;
			for (let channel = 0; channel < 4; channel++) data[to + channel] = page.data[from + channel] ?? 0;
		}
	}
	const pixels = { width, height, data };
	return premultiplied ? unpremultiply(pixels) : pixels;
}
