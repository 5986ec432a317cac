import { imageMeta } from "image-meta";

/** A page of this size takes 1 GiB once decoded. */
const LARGEST_SIDE = 16_384;

/** WebGL 2 promises textures of this size. */
const SAFE_SIDE = 2048;

let gpuLimit: number | undefined;

/** For people: why an image is too large to show, told from its header so that it is never decoded. */
export function sizeRefusal(name: string, bytes: Uint8Array): string | undefined {
	const { width = 0, height = 0 } = imageMeta(bytes);
	const side = Math.max(width, height);
	if (side <= SAFE_SIDE) return undefined;
	gpuLimit ??= readGpuLimit();
	const limit = Math.min(LARGEST_SIDE, gpuLimit);
	if (side <= limit) return undefined;
	return `The image "${name}" is ${width} × ${height} pixels, but the preview can draw at most ${limit} a side here.`;
}

function readGpuLimit(): number {
	const gl = document.createElement("canvas").getContext("webgl2");
	const limit: number = gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
	gl?.getExtension("WEBGL_lose_context")?.loseContext();
	return limit;
}
