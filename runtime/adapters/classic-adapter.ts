import type * as Spine from "spine-core-4.2";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { Adapter, Puppet } from "./adapter";
import { ClassicPuppet, type ClassicSpine } from "./classic-puppet";
import type { Atlas, RegionFinder, SkeletonData } from "./spine-objects";

/** Adapts spine-core 4.0, 4.1 and 4.2, in which bones and slots hold their own pose. */
export class ClassicAdapter implements Adapter {
	readonly version: RuntimeVersion;
	readonly #spine: ClassicSpine;

	/** `spine` is the module of that version. It is typed as 4.2's; where older ones differ, `version` decides. */
	constructor(version: Exclude<RuntimeVersion, "4.3">, spine: object) {
		this.version = version;
		this.#spine = spine as ClassicSpine;
	}

	readAtlas(text: string): Atlas {
		const atlas = new this.#spine.TextureAtlas(text);
		// MeshAttachment of 4.0 and 4.1 takes a page's size from its image.
		for (const page of atlas.pages) page.texture = new this.#spine.FakeTexture(page);
		return atlas;
	}

	readJson(json: string, regions: RegionFinder): SkeletonData {
		return new this.#spine.SkeletonJson(this.#loader(regions)).readSkeletonData(json);
	}

	readAnimation(json: string, name: string, data: Spine.SkeletonData): void {
		const reader = new this.#spine.SkeletonJson(this.#loader(new this.#spine.TextureAtlas("")));
		reader.readAnimation(JSON.parse(json), name, data);
	}

	createPuppet(data: Spine.SkeletonData, skins: readonly Spine.Skin[]): Puppet {
		return new ClassicPuppet(this.version, this.#spine, data, skins);
	}

	#loader(regions: RegionFinder | Spine.TextureAtlas): Spine.AttachmentLoader {
		return new this.#spine.AtlasAttachmentLoader(regions as Spine.TextureAtlas);
	}
}
