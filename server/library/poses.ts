import * as v from "valibot";
import { atlases } from "../../core";
import { parseColor } from "../../core/base/color";
import { quote } from "../../core/base/wording";
import { diffRigs, hasDifferences } from "../../runtime";
import { drawPicture } from "../posing/draw-picture";
import { frameOf, type PoseOptions, requireNames, selectionFor } from "../posing/frame-of";
import { loadTextures } from "../posing/load-textures";
import { diffSideOf, type PosableRig, posableJson } from "../posing/posable-rig";
import { poseReport } from "../posing/pose-report";
import { DEFAULT_SIZE } from "../posing/render-options";
import { sheetLayout } from "../posing/sheet-layout";
import { readAtlas, readOptions, readRig } from "./arguments";
import { IMAGE, pixelsOf } from "./page-pixels";
import type * as Public from "./public-types";

export { convertRig } from "../posing/convert-rig";

const AMOUNT = v.pipe(v.number(), v.finite(), v.minValue(0));
const COUNT = v.pipe(AMOUNT, v.integer());

const POSE_OPTIONS = v.strictObject({
	animation: v.optional(v.string()),
	time: v.optional(AMOUNT),
	skins: v.optional(v.array(v.string())),
	physics: v.optional(v.boolean(), true),
	atlas: v.optional(v.pipe(v.string(), v.transform(readAtlas))),
});

const RENDER_OPTIONS = v.strictObject({
	...POSE_OPTIONS.entries,
	images: v.optional(v.record(v.string(), IMAGE), {}),
	size: v.optional(COUNT, DEFAULT_SIZE),
	frames: v.optional(COUNT),
	columns: v.optional(COUNT),
	wireframe: v.optional(v.boolean()),
	background: v.optional(
		v.pipe(
			v.string(),
			v.transform(parseColor),
			v.check((color) => color !== undefined, "Use six or eight hexadecimal digits"),
		),
	),
	alpha: v.optional(v.picklist(["premultiplied", "straight"])),
});

export async function pose(text: Public.RigInput, given?: Public.PoseOptions): Promise<Public.Pose & Public.Noted> {
	const { skins, atlas, ...rest } = readOptions(POSE_OPTIONS, given);
	const options = { ...rest, skin: skins };
	const rig = await openForPose(text, options, atlas?.text);
	return { ...poseReport(frameOf(rig, options), options.animation ?? null, options.time ?? 0), notes: rig.notes };
}

export async function render(text: Public.RigInput, given?: Public.RenderOptions): Promise<Public.Picture> {
	const { skins, atlas, images, alpha, ...rest } = readOptions(RENDER_OPTIONS, given);
	if (rest.frames !== undefined && rest.time !== undefined) throw new TypeError('Give "frames" or "time", not both.');
	const options = { ...rest, skin: skins, layout: sheetLayout(rest), hasArt: atlas !== undefined };
	const rig = await openForPose(text, options, atlas?.text);
	const pages = (atlas?.pages ?? []).map((page) => ({
		name: page.name.text,
		premultiplied: alpha ? alpha === "premultiplied" : atlases.isPremultiplied(page, ""),
	}));
	const { png, notes } = await drawPicture(rig, options, (frames) =>
		loadTextures(rig, frames, pages, async ({ name }, room) => {
			const image = Object.hasOwn(images, name) ? images[name] : undefined;
			if (!image) throw new Error(`The option "images" lacks the page ${quote(name)}.`);
			return pixelsOf(name, image, room);
		}),
	);
	return { png, notes: [...rig.notes, ...notes] };
}

export async function diff(
	oldText: Public.RigInput,
	newText: Public.RigInput,
	given?: Public.DiffOptions,
): Promise<Public.Diff> {
	const options = readOptions(v.strictObject({ tolerance: v.optional(AMOUNT) }), given);
	const before = await posableJson("The old rig", readRig(oldText, "diff", "The old text"));
	const after = await posableJson("The new rig", readRig(newText, "diff", "The new text"));
	for (const rig of [before, after]) rig.useAtlas(null);
	const result = await diffRigs([diffSideOf(before), diffSideOf(after)], options);
	const leftOut = [before, after].flatMap(({ path, notes }) => notes.map((note) => `${path}: ${note}`));
	return { version: 1, ...result, differs: hasDifferences(result), notes: [...result.notes, ...leftOut] };
}

async function openForPose(text: Public.RigInput, options: PoseOptions, atlas?: string): Promise<PosableRig> {
	const selection = selectionFor(options);
	const rig = await posableJson("The rig", readRig(text, "pose"), selection);
	requireNames(rig.path, rig, selection);
	rig.useAtlas(atlas ?? null);
	return rig;
}
