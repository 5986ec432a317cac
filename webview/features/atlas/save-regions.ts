import type { Signal } from "@preact/signals";
import { errorMessage } from "../../../core/base/error-message";
import type { Pixels } from "../../../core/protocol/pixels";
import type { RegionDescription } from "../../../runtime/description";
import type { RigSession } from "../../state/rig-session";
import { encodePng } from "../export/encode-png";
import { readPixels } from "./read-pixels";
import { regionPixels } from "./region-pixels";

/** Saves each region as a PNG, in a new folder whose place the user chooses. */
export async function saveRegions(
	session: RigSession,
	regions: readonly RegionDescription[],
	savedCount: Signal<number | null>,
): Promise<void> {
	session.setNotice("regions", null);
	const pages = session.pageImages.value;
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
