import { writeFileSync } from "node:fs";
import * as spine from "spine-core-4.2";
import { RigAnalysis, sceneOf } from "../../core";
import { ClassicAdapter } from "../../runtime/adapters/classic-adapter";
import { Regions } from "../../runtime/regions";
import { RuntimeRig } from "../../runtime/runtime-rig";
import { outfitsThatMatter } from "../../runtime/watch/outfits-that-matter";
import { inProject } from "../../scripts/project-root";
import { bestTimes, runNode } from "./measure";

/** What a game does for each frame, short of clipping and drawing. */
const STEP_OFFICIALLY = `
import { readFileSync } from "node:fs";
import * as spine from "spine-core-4.2";
const read = (end) => readFileSync(process.argv[1].replace(/json$/, end), "utf8");
const atlas = new spine.TextureAtlas(read("atlas"));
const data = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(read("json"));
const vertices = new Float32Array(1 << 16);
for (const [name, skins] of JSON.parse(read("outfits"))) {
	const [skeleton, outfit] = [new spine.Skeleton(data), new spine.Skin("outfit")];
	for (const skin of skins) outfit.addSkin(data.findSkin(skin));
	skeleton.setSkin(outfit);
	const state = new spine.AnimationState(new spine.AnimationStateData(data));
	const { duration } = state.setAnimation(0, name).animation;
	for (let frame = 0; frame <= Math.round(duration * 30); frame++) {
		state.apply(skeleton);
		skeleton.updateWorldTransform(spine.Physics.update);
		for (const slot of skeleton.drawOrder) {
			const { attachment } = slot;
			if (attachment instanceof spine.RegionAttachment) attachment.computeWorldVertices(slot, vertices, 0, 2);
			else if (attachment?.worldVerticesLength) attachment.computeWorldVertices(slot, 0, attachment.worldVerticesLength, vertices, 0, 2);
		}
		state.update(1 / 30);
		skeleton.update(1 / 30);
	}
}`;

/** The whole `rigscope check --play` process, against one that loads the rig and steps it in the same outfits. */
export async function playingRow({ text, path }) {
	writeFileSync(path.replace(/json$/, "outfits"), JSON.stringify(outfitsOf(text)));
	const { step, play } = await bestTimes(
		{
			step: () => runNode(["--input-type=module", "-e", STEP_OFFICIALLY, path], { cwd: inProject(".") }),
			play: () => runNode([inProject("dist/cli.js"), "check", "--play", path]),
		},
		3,
	);
	return { "official runtime, ms": step, "check --play": play / step };
}

function outfitsOf(text) {
	const { scene } = sceneOf(new RigAnalysis(text));
	const adapter = new ClassicAdapter("4.2", spine);
	const regions = new Regions(adapter.readAtlas(""));
	const rig = new RuntimeRig(adapter, adapter.readJson(scene.setup, regions), regions, scene.setup);
	rig.setAnimations(scene.animations);
	return rig.animations().flatMap((it) => outfitsThatMatter(rig, it).map((skins) => [it.name, skins]));
}
