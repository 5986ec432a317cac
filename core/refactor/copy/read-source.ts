import { quote } from "../../base/wording";
import { RigDocument } from "../../document/rig-document";
import { CONSTRAINT_KINDS } from "../../format/types";
import type { PasteFields } from "../../protocol/copying";
import type { Refusal } from "../../protocol/intents";
import type { FormatVersion } from "../../protocol/version";
import type { Animation } from "../../rig/rig";
import { skeletonText } from "../../rig/skeleton-text";
import { isSkeleton } from "../../sniff/is-skeleton";
import type { Staged } from "../staged";
import { clipOfText, playedBySliders } from "./clip";
import { type Converted, inVersion } from "./in-version";

/** The animations to paste, in the target's version, with what they lose on the way there. */
export function* readSource(
	fields: PasteFields,
	version: FormatVersion,
): Staged<(Converted & { readonly animations: readonly Animation[] }) | Refusal> {
	if (!isSkeleton(fields.source)) return { refusal: "This text is not the JSON of a Spine skeleton." };
	const origin = { isBinary: fields.sourceIsBinary };
	const clip = clipOfText(fields.source, fields, origin);
	if ("refusal" in clip) return clip;
	yield;
	const { rig: clipped } = new RigDocument(clip.source, origin);
	const converted = yield* inVersion(clipped, version);
	if ("refusal" in converted) return converted;
	const { rig, losses } = converted;
	const animations = clip.animations.flatMap((name) => rig.animations.get(name) ?? []);
	if (losses.length === 0) return { rig, animations, losses };

	// The setup stays behind, so what it would lose by itself matters only where a keyed constraint goes with it.
	const setup = skeletonText(clipped, { skins: clipped.skins.all, animations: playedBySliders(clipped) });
	const alone = yield* inVersion(new RigDocument(setup, origin).rig, version);
	const ofSetup = new Set("losses" in alone ? alone.losses : []);
	const dropped = CONSTRAINT_KINDS.flatMap((kind) =>
		clip.animations
			.flatMap((name) => clipped.animations.get(name)?.node.member(kind)?.members() ?? [])
			.filter(({ name, length }) => length > 0 && !rig.constraintsByKind[kind].get(name))
			.map(({ name }) => quote(name)),
	);
	const matters = (loss: string): boolean => !ofSetup.has(loss) || dropped.some((name) => loss.includes(name));
	return { rig, animations, losses: losses.filter(matters) };
}
