/** Where an atlas region lies on its page, and how it was packed. In pixels. */
export interface RegionLayout {
	readonly x: number;
	readonly y: number;
	/** The size before it was turned by `degrees`. */
	readonly width: number;
	readonly height: number;
	readonly degrees: number;
	/** What was trimmed from the left and from the bottom. */
	readonly offsetX: number;
	readonly offsetY: number;
	/** The size before it was trimmed. */
	readonly originalWidth: number;
	readonly originalHeight: number;
}
