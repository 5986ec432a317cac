import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { packedSize } from "../../../core/protocol/region-layout";
import type { RegionDescription } from "../../../runtime/description";

/** Enough for a thumbnail of any page, on any screen. */
const MOST_PIXELS = 1024;

interface PageViewProps {
	readonly image: ImageBitmap | undefined;
	/** As the atlas gives it, or 0 when it does not. */
	readonly size: { readonly width: number; readonly height: number };
	readonly regions: readonly RegionDescription[];
	readonly classOf: (region: RegionDescription) => string;
	readonly onPick: (region: RegionDescription) => void;
}

/** A page with its regions outlined. The list beside it does the same for the keyboard. */
export function PageView({ image, size, regions, classOf, onPick }: PageViewProps): JSX.Element {
	const canvas = useRef<HTMLCanvasElement>(null);
	const width = size.width || image?.width || 1;
	const height = size.height || image?.height || 1;
	const scale = Math.min(1, MOST_PIXELS / Math.max(width, height));
	useLayoutEffect(() => {
		const context = canvas.current?.getContext("2d");
		context?.reset();
		// An image that has just been replaced is closed, and has no size.
		if (image?.width) context?.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
	}, [image, width, height]);
	return (
		<div class="page-view">
			<canvas ref={canvas} width={Math.ceil(width * scale)} height={Math.ceil(height * scale)} />
			<svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The page's regions">
				{regions.map((region) => (
					<rect
						key={region}
						class={classOf(region)}
						x={region.x}
						y={region.y}
						{...packedSize(region)}
						onPointerDown={() => onPick(region)}
					>
						<title>{region.name}</title>
					</rect>
				))}
			</svg>
		</div>
	);
}
