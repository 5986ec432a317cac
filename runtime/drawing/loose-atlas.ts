import type { SceneImage } from "../../core/protocol/requests";

/** The text of an atlas that gives each loose image a page of its own. */
export function looseAtlas(images: readonly Pick<SceneImage, "region" | "width" | "height">[]): string {
	const pages = images.map(
		({ region, width, height }, index) =>
			`${index}.png\nsize: ${width}, ${height}\nfilter: Linear, Linear\n${region}\nbounds: 0, 0, ${width}, ${height}\n`,
	);
	return pages.join("\n");
}
