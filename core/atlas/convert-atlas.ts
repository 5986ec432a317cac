import { groupBy } from "../base/group-by";
import { counted, quote } from "../base/wording";
import type { Refusal } from "../protocol/intents";
import { type FormatVersion, TRAITS } from "../protocol/version";
import { asMeant } from "./as-meant";
import type { Atlas, AtlasField, AtlasPage, AtlasRegion } from "./atlas";
import { fieldOf } from "./fields";
import { isPremultiplied } from "./is-premultiplied";

export interface ConvertedAtlas {
	readonly text: string;
	/** A sentence for each thing that the layout cannot hold. */
	readonly losses: readonly string[];
}

/** An atlas in the layout that `to` exports. `fileName` may tell that the pages of a 3.8 atlas are premultiplied. */
export function convertAtlas(written: Atlas, to: FormatVersion, fileName = ""): ConvertedAtlas | Refusal {
	const { pages, text, damage } = asMeant(written);
	if (damage) return { refusal: `The atlas ${damage.cause}.` };
	const regions = pages.flatMap((page) => page.regions);
	const unreadable = regions.find((it) => [...boundsOf(it), ...offsetsOf(it), it.degrees].some(Number.isNaN));
	if (unreadable)
		return { refusal: `Region ${quote(unreadable.name.text)} of the atlas has a value that is no number.` };
	const isOld = TRAITS.oldAtlasReader[to];
	const wasOld = regions.some((region) => fieldOf(region, "xy"));
	if (!isOld && !wasOld) return { text, losses: [] };
	const lines = pages.flatMap((page) => ["", ...(isOld ? oldPage(page) : newPage(page, fileName))]);
	const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
	const losses = isOld ? lossesOf(pages, regions) : untoldAlpha(pages, fileName);
	return { text: [...lines.slice(isOld ? 0 : 1), ""].join(lineBreak), losses };
}

/** 3.8 reads every field, by its place. */
function oldPage(page: AtlasPage): string[] {
	const line = (name: string, absent: string): string => `${name}: ${valuesOf(fieldOf(page, name), ",") ?? absent}`;
	return [
		page.name.text,
		...(fieldOf(page, "size") ? [line("size", "")] : []),
		line("format", "RGBA8888"),
		line("filter", "Nearest,Nearest"),
		line("repeat", "none"),
		...page.regions.flatMap((region) => {
			const { x, y, width, height, degrees } = region;
			const fields = [
				`rotate: ${degrees === 0 || degrees === 90 ? degrees === 90 : degrees}`,
				`xy: ${x}, ${y}`,
				`size: ${width}, ${height}`,
				// A `pad` alone would be read as a `split`.
				...(fieldOf(region, "split") ? linesOf(region, ["split", "pad"]) : []),
				`orig: ${region.originalWidth}, ${region.originalHeight}`,
				`offset: ${region.offsetX}, ${region.offsetY}`,
				`index: ${valuesOf(fieldOf(region, "index")) ?? -1}`,
			];
			return [region.name.text.trim(), ...fields.map((field) => `  ${field}`)];
		}),
	];
}

/** From 4.0 on, a field that has its default is left out. */
function newPage(page: AtlasPage, fileName: string): string[] {
	const indented = (fields: readonly string[]): string[] => fields.flatMap((it) => (DEFAULTS.has(it) ? [] : `\t${it}`));
	const others = (owner: AtlasPage | AtlasRegion, known: readonly string[]): string[] =>
		linesOf(
			owner,
			[...new Set(owner.fields.map(({ name }) => name.text))].filter((name) => !known.includes(name)),
		);
	return [
		page.name.text,
		...indented([...others(page, ["pma"]), `pma: ${isPremultiplied(page, fileName)}`]),
		...page.regions.flatMap((region) => {
			const isTrimmed = offsetsOf(region).join() !== [0, 0, region.width, region.height].join();
			const fields = [
				`bounds: ${boundsOf(region).join(", ")}`,
				...(isTrimmed ? [`offsets: ${offsetsOf(region).join(", ")}`] : []),
				`rotate: ${region.degrees}`,
				...others(region, PLACING),
			];
			return [region.name.text.trim(), ...indented(fields)];
		}),
	];
}

const DEFAULTS = new Set(["format: RGBA8888", "repeat: none", "pma: false", "rotate: 0", "index: -1"]);
const PLACING = ["bounds", "offsets", "rotate", "xy", "size", "orig", "offset"];

function lossesOf(pages: readonly AtlasPage[], regions: readonly AtlasRegion[]): string[] {
	const losses = pages.flatMap((page) => {
		const [name, scale] = [quote(page.name.text), valuesOf(fieldOf(page, "scale"))];
		return [
			...(page.premultiplied
				? [`A 3.8 atlas cannot say that page ${name} is premultiplied. Tell the game's renderer.`]
				: []),
			...(scale && Number(scale) !== 1
				? [`A 3.8 atlas cannot say that page ${name} was packed at a scale of ${scale}.`]
				: []),
		];
	});
	for (const { name, degrees } of regions) {
		if (degrees !== 0 && degrees !== 90) {
			losses.push(`Region ${quote(name.text)} is turned by ${degrees}°, which 3.8 draws rightly only on a mesh.`);
		}
		if (name.text !== name.text.trim()) losses.push(`Region ${quote(name.text)} loses the spaces around its name.`);
	}
	const unknown = (owner: AtlasPage | AtlasRegion, known: readonly string[]): string[] =>
		owner.fields.map(({ name }) => name.text).filter((name) => !known.includes(name));
	const dropped = [
		...pages.flatMap((page) => unknown(page, ["size", "format", "filter", "repeat", "pma", "scale"])),
		...regions.flatMap((it) => unknown(it, [...PLACING, "index", "split", ...(fieldOf(it, "split") ? ["pad"] : [])])),
	];
	for (const [name, { length }] of groupBy(dropped, (it) => it)) {
		losses.push(`A 3.8 atlas has no field ${quote(name)}, so it is removed in ${counted(length, "place")}.`);
	}
	return losses;
}

function untoldAlpha(pages: readonly AtlasPage[], fileName: string): string[] {
	return pages.some((page) => !fieldOf(page, "pma") && !isPremultiplied(page, fileName))
		? ['A 3.8 atlas does not say whether its pages are premultiplied. Add "pma: true" to those that are.']
		: [];
}

function boundsOf({ x, y, width, height }: AtlasRegion): number[] {
	return [x, y, width, height];
}

function offsetsOf({ offsetX, offsetY, originalWidth, originalHeight }: AtlasRegion): number[] {
	return [offsetX, offsetY, originalWidth, originalHeight];
}

function linesOf(owner: AtlasPage | AtlasRegion, names: readonly string[]): string[] {
	return names.flatMap((name) => (fieldOf(owner, name) ? `${name}: ${valuesOf(fieldOf(owner, name))}` : []));
}

function valuesOf(field: AtlasField | undefined, separator = ", "): string | undefined {
	return field?.values.map(({ text }) => text).join(separator);
}
