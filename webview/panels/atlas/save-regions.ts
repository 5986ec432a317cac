import { signal } from "@preact/signals";
import { errorMessage } from "../../../core/base/error-message";
import type { Pixels } from "../../../core/protocol/pixels";
import type { RegionDescription } from "../../../runtime/description";
import { encodePng } from "../../export/encode-png";
import { callHost } from "../../host";
import { reportFailure, setNotice } from "../../state/notices";
import { pageImages } from "../../state/page-images";
import { readPixels } from "./read-pixels";
import { regionPixels } from "./region-pixels";

/** How many regions have been saved so far. Null while none are being saved. */
export const savedCount = signal<number | null>(null);

/** Saves each region as a PNG, in a new folder whose place the user chooses. */
export async function saveRegions(regions: readonly RegionDescription[]): Promise<void> {
	setNotice("regions", null);
	const pages = pageImages.value;
	try {
		if (!(await callHost("createFolder", { suffix: "regions" }))) return;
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
			await callHost("writeFile", { name: region.name, extension: "png", bytes });
			count++;
		}
		await callHost("closeFolder", { note: skipped > 0 ? `Regions with no image were left out: ${skipped}.` : "" });
	} catch (error) {
		reportFailure("regions", `Not all regions were saved. ${errorMessage(error)}`);
	} finally {
		savedCount.value = null;
	}
}
