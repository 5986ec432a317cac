import { encode } from "fast-png";
import { type URI, Utils } from "vscode-uri";
import { editor } from "../../../../core";
import { toBase64 } from "../../../../core/base/base64";
import type { Pixels } from "../../../../core/protocol/pixels";
import type { FoundArt } from "../../../project/find-art";
import { readImage } from "../../../project/read-image";
import { sourceOfRegion } from "../../../project/read-regions";
import { FileGate } from "../../file-gate";
import type { Session } from "../../session";

/** Small pictures of a rig's regions, cut from images that the preview too would be allowed to read. */
export class RegionPictures {
	/** A decoded page is tens of megabytes, so these have `MOST_PIXELS` between them. The last used comes first. */
	private kept: readonly KeptPage[] = [];

	constructor(private readonly session: Session) {}

	async dataUri(rig: URI, art: FoundArt, name: string): Promise<string | undefined> {
		const source = sourceOfRegion(art, name);
		const page = source && (await this.read(rig, source.file));
		const whole = page && { x: 0, y: 0, width: page.width, height: page.height, degrees: 0 };
		const small = whole && editor.thumbnail(page, source.packed?.region ?? whole, source.premultiplied);
		return small && `data:image/png;base64,${toBase64(encode(small))}`;
	}

	private async read(rig: URI, file: URI): Promise<Pixels | undefined> {
		const { files, workspaceFolders } = this.session;
		const admitted = await new FileGate([Utils.dirname(rig), ...workspaceFolders], files).admit(file);
		if (typeof admitted !== "object") return undefined;
		const size = await files.get(file, readImage);
		if (size.kind !== "image" || size.width * size.height > MOST_PIXELS) return undefined;
		const key = `${admitted.uri} ${admitted.stamp}`;
		const page = this.kept.find((it) => it.key === key) ?? {
			key,
			area: size.width * size.height,
			pixels: this.decode(file),
		};
		let room = MOST_PIXELS;
		this.kept = [...new Set([page, ...this.kept])].filter(({ area }) => {
			room -= area;
			return room >= 0;
		});
		return page.pixels;
	}

	/** Nothing for an unknown format or a damaged file: the hover is still worth having without its picture. */
	private decode(file: URI): Promise<Pixels | undefined> {
		const { files, host } = this.session;
		return files.disk
			.read(file)
			.then((bytes) => bytes && host.decodeImage(bytes))
			.catch(() => undefined);
	}
}

interface KeptPage {
	readonly key: string;
	readonly area: number;
	readonly pixels: Promise<Pixels | undefined>;
}

const MOST_PIXELS = 4096 * 4096;
