import { quote } from "../../core/base/wording";
import { MOST_LEFT_OUT_LISTED } from "../../core/protocol/scene";
import type { LoadedRig } from "./loaded-rig";
import type { Notice } from "./session-scope";

/** What the picture of a rig lacks, and why it may be wrong, by the source of each notice. */
export function rigNotices(rig: LoadedRig, pickAtlas: () => void): Record<string, Notice | null> {
	const { outdated, scene } = rig;
	const aboutArt = (notice: Notice | null): Notice | null =>
		notice && { ...notice, action: { label: "Pick Atlas…", run: pickAtlas } };
	return {
		load: outdated === undefined ? null : outdatedNotice(outdated),
		version: scene.versionNotice === undefined ? null : { severity: "warning", text: scene.versionNotice },
		leftOut: leftOutNotice(rig),
		art: aboutArt(imageNotice(rig)),
		missingRegions: aboutArt(regionNotice(rig)),
		pageSizes: pageSizeNotice(rig),
	};
}

export function outdatedNotice(reason: string): Notice {
	return { severity: "warning", text: `Showing the last good picture. ${reason}` };
}

function leftOutNotice({ scene: { leftOut } }: LoadedRig): Notice | null {
	const [first] = leftOut;
	if (!first) return null;
	const about = leftOut.length >= MOST_LEFT_OUT_LISTED ? "at least " : "";
	const others = leftOut.length > 1 ? ` and ${about}${leftOut.length - 1} more` : "";
	return {
		severity: "warning",
		text: `Left out ${first.what}${others}.`,
		details: leftOut.map(({ what, why }) => (others ? `${what}: ${why}` : why)),
	};
}

function imageNotice({ atlas, pages }: LoadedRig): Notice | null {
	if (!atlas) return { severity: "info", text: "No atlas was found, so this shows wireframes and bones." };
	const refusals = pages.flatMap(({ image, refusal = "" }) => (image ? [] : refusal));
	return warningOf(refusals, `Cannot show ${refusals.length} images.`);
}

function regionNotice({ atlas, art, artFit: { regionCount, missing } }: LoadedRig): Notice | null {
	if (!atlas) return null;
	const name = art.atlas && decodeURIComponent(art.atlas.uri.slice(art.atlas.uri.lastIndexOf("/") + 1));
	const lacks = `${name ? `The atlas ${quote(name)}` : "The image folder"} lacks`;
	const cause = name && missing.length * 2 > regionCount ? " It may be another rig's." : "";
	return warningOf(
		missing.slice(0, MOST_LEFT_OUT_LISTED).map((region) => `${lacks} ${quote(region)}.`),
		`${lacks} ${missing.length} of ${regionCount} regions, which show as wireframes.${cause}`,
	);
}

function pageSizeNotice({ pages, artFit }: LoadedRig): Notice | null {
	const lines = pages.flatMap(({ name, image }, index) => {
		const { width = 0, height = 0 } = artFit.pageSizes[index] ?? {};
		if (!image || width === 0 || (image.width === width && image.height === height)) return [];
		const sizes = `is ${image.width} × ${image.height} pixels, but the atlas says ${width} × ${height}`;
		return `The image ${quote(name)} ${sizes}, so it is stretched to fit.`;
	});
	return warningOf(lines, `${lines.length} images have another size than the atlas says.`);
}

/** One line is said as it is, and several unfold under `summary`. */
function warningOf(lines: readonly string[], summary: string): Notice | null {
	const [first] = lines;
	if (first === undefined) return null;
	return lines.length === 1
		? { severity: "warning", text: first }
		: { severity: "warning", text: summary, details: lines };
}
