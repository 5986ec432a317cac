import * as spine from "spine-core-4.3";
import type { Adapter, Puppet } from "./adapter";
import { PosedPuppet } from "./posed-puppet";
import type { Atlas, RegionFinder, SkeletonData } from "./spine-objects";

/** Adapts spine-core 4.3, in which bones and slots have a pose before constraints and another after. */
export class PosedAdapter implements Adapter {
	readonly version = "4.3";

	readAtlas(text: string): Atlas {
		return new spine.TextureAtlas(text);
	}

	readJson(json: string, regions: RegionFinder): SkeletonData {
		return new spine.SkeletonJson(loaderOf(regions)).readSkeletonData(json);
	}

	readAnimation(json: string, name: string, data: spine.SkeletonData): void {
		new spine.SkeletonJson(loaderOf(new spine.TextureAtlas(""))).readAnimation(JSON.parse(json), name, data);
	}

	createPuppet(data: spine.SkeletonData, skins: readonly spine.Skin[]): Puppet {
		return new PosedPuppet(data, skins);
	}
}

function loaderOf(regions: RegionFinder | spine.TextureAtlas): spine.AttachmentLoader {
	return new spine.AtlasAttachmentLoader(regions as spine.TextureAtlas);
}
