import { parseColor } from "../../../base/color";
import type { JsonNode } from "../../../json/json-node";
import type { JsonValue } from "../../../json/plain-value";
import type { Point, Probe } from "../../../protocol/samples";
import { attachmentAt } from "../../../rig/attachments";
import type { Rig } from "../../../rig/rig";
import { tidyTime } from "../../../rig/tidy";
import { layoutOf } from "../../../rig/vertices";
import { trimmedRun } from "../../mesh/deform-keys";
import { withoutRemoved } from "../../patch-json";
import { drawOrderKey } from "../draw-order-folders";
import { timelineKind } from "../merge-timelines";
import { timeField } from "../plain-keys";
import type { Put } from "../put-all";
import { setupFrameOf } from "../sequences";
import { neededPoints, sampledKeys } from "./sampled-keys";

/** Replaces the timelines of what a slider did to a slot in one animation. What stays in its setup pose gets no new one. */
export function slotKeys(rig: Rig, animation: JsonNode, probe: Probe, track: readonly Point[]): Put[] {
	const has = (path: readonly string[]): boolean =>
		path.reduce<JsonNode | undefined>((node, name) => node?.member(name), animation) !== undefined;
	/** A key wherever the values change. */
	const steps = (
		path: string[],
		rest: readonly number[],
		keyOf: (time: number, values: readonly number[]) => JsonValue,
	): Put => {
		const differs = ({ values }: Point, index: number): boolean =>
			String(values) !== String(track[index - 1]?.values ?? (has(path) ? undefined : rest));
		const keys = track.filter(differs).map(({ time, values }) => keyOf(tidyTime(time), values));
		return { path, value: keys.length > 0 ? keys : undefined };
	};
	switch (probe.kind) {
		case "bone":
			return [];
		case "drawOrder": {
			const setup = rig.slots.all.map(({ name }) => name);
			const keyOf = (time: number, places: readonly number[]): JsonValue =>
				drawOrderKey(
					setup,
					places.map((place) => setup[place] ?? ""),
					time,
				);
			return [{ path: ["drawOrderFolder"], value: undefined }, steps(["drawOrder"], [...setup.keys()], keyOf)];
		}
		case "attachment": {
			const rest = probe.keys.indexOf(rig.slots.get(probe.slot)?.node.member("attachment")?.string ?? "");
			const keyOf = (time: number, [index = -1]: readonly number[]): JsonValue => ({
				...timeField(time),
				name: probe.keys[index] ?? null,
			});
			return [steps(["slots", probe.slot, "attachment"], [rest], keyOf)];
		}
		case "color": {
			const slot = rig.slots.get(probe.slot)?.node;
			const [light, dark] = [slot?.member("color")?.string ?? "ffffffff", slot?.member("dark")?.string ?? ""];
			const rest = [...(parseColor(light) ?? []), ...(parseColor(dark) ?? [])];
			const old = ["rgba", "rgb", "alpha", "rgba2", "rgb2"].map((name) => ["slots", probe.slot, name]);
			const name = dark ? "rgba2" : "rgba";
			const value = sampledKeys(timelineKind(name, rig.version), track, old.some(has) ? undefined : rest, rig);
			return [...old.map((path) => ({ path, value: undefined })), { path: ["slots", probe.slot, name], value }];
		}
		default: {
			const { skin, slot, key } = probe.attachment;
			const attachment = attachmentAt(rig, probe.attachment);
			if (!attachment) return [];
			const path = ["attachments", skin, slot, key, probe.kind === "frame" ? "sequence" : "deform"];
			if (probe.kind === "frame") {
				return [
					steps(path, [-1], (time, [frame = -1]) => ({
						...timeField(time),
						index: frame < 0 ? setupFrameOf(attachment) : frame,
					})),
				];
			}
			const vertexCount = layoutOf(rig, attachment)?.vertexCount ?? 0;
			const points = neededPoints(track, new Array(probe.length).fill(DEFORM_TOLERANCE), has(path) ? undefined : []);
			const keyOf = ({ time, values }: Point): JsonValue => ({
				...timeField(time),
				...withoutRemoved(trimmedRun(values, vertexCount), []),
			});
			return [{ path, value: points?.map(keyOf) }];
		}
	}
}

/** In units. */
const DEFORM_TOLERANCE = 0.02;
