import { memoised } from "../base/memoised";
import type { RigDocument } from "../document/rig-document";
import { placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import type { ValueType } from "../format/types";
import { JsonDocument } from "../json/json-document";
import { JsonNode } from "../json/json-node";
import type { Refusal } from "../protocol/intents";
import type { TextEdit } from "../protocol/problem";
import { type LeftOut, MOST_LEFT_OUT_LISTED, type SceneSelection } from "../protocol/scene";
import type { Piece, SplitScene } from "../protocol/split-scene";
import { POSED_BY } from "../protocol/version";
import { withTrialInParts } from "../refactor/with-edits-in-animation";
import { isPart, textOfAnimation } from "../rig/animation-parts";
import type { Animation } from "../rig/rig";
import { skeletonText } from "../rig/skeleton-text";
import { ancestry } from "../rig/timelines";
import { isBreaking } from "../rules/finding";
import { type Copied, copiedWhereChanged, copiedWhole } from "./copied-part";
import type { SafeRig } from "./leave-out-what-breaks";
import { sliderAnimations } from "./needed-parts";
import { piecesOf, pointerInAnimation } from "./pieces";
import { makeSafe, type SceneSource, sceneAround, sceneSource } from "./scene";
import { timelineRows } from "./timeline-rows";

/**
 * The scene that `buildScene` gives, with long animations in pieces. After an edit to one, only the changed parts are
 * read again, and only they go through the copy in which faults are cut out and old formats upgraded.
 */
export function buildSplitScene(
	document: RigDocument,
	selection: SceneSelection,
	edits: readonly TextEdit[] = [],
): { readonly scene: Omit<SplitScene, "id"> } | Refusal {
	const source = sceneSource(document, selection, edits, withTrialInParts);
	if ("refusal" in source) return source;
	const { rig, needed, findings } = source;
	const inSetup = sliderAnimations(rig);
	const long = source.editsLeft.length > 0 ? [] : source.asked.filter((it) => it.parts && !inSetup.includes(it));
	const isCopied = long.length > 0 && (isUpgraded(source) || findings.some(isBreaking));
	const setup = isCopied ? skeletonText(rig, { ...needed, animations: inSetup }) : undefined;
	const excerpts = new Map(setup === undefined ? [] : long.map((it) => [it, new Excerpt(it, source, setup)]));
	const safe = makeSafe(source, {
		...needed,
		animations: needed.animations.map((it) => excerpts.get(it)?.animation ?? it),
	});
	if ("refusal" in safe) return safe;
	const restored = new Map(Array.from(excerpts, ([animation, excerpt]) => [animation, excerpt.restore(safe)]));
	const piecesIn = (animation: Animation): readonly Piece[] =>
		restored.get(animation)?.pieces ??
		(long.includes(animation) ? animation.parts?.flatMap(({ node }) => asWritten(node)) : undefined) ?? [
			{ pointer: "", json: safe.rig.animations.get(animation.name)?.node.text ?? "{}" },
		];
	const animations = source.asked.map((animation) => ({
		name: animation.name,
		...source.reading,
		pieces: piecesIn(animation),
		timelines: selection.timelines ? timelineRows(rig, animation, findings) : [],
	}));
	const leftOut = [...safe.leftOut, ...[...restored.values()].flatMap((it) => it.leftOut)];
	return { scene: { ...sceneAround(source, safe), animations, leftOut: leftOut.slice(0, MOST_LEFT_OUT_LISTED) } };
}

function isUpgraded({ rig }: SceneSource): boolean {
	return POSED_BY[rig.version] !== rig.version;
}

/** A part keeps its node until it is edited. */
const asWritten = memoised((part: JsonNode) => piecesOf(part, pointerInAnimation(part)));

interface SafePart {
	readonly pieces: readonly Piece[];
	readonly leftOut: readonly LeftOut[];
}

function isUncut({ pieces, leftOut }: SafePart): boolean {
	return pieces.length > 0 && leftOut.length === 0;
}

/** What a copy made of each part, and the setup that it had. */
const madeSafe = new WeakMap<JsonNode, SafePart & { readonly setup: { readonly text: string } }>();

/** The same object for the same text, which spares each part a comparison. */
const lastSetup = memoised((_outline: object) => ({ current: { text: "" } }));

type ExcerptPart = { readonly node: JsonNode } & (
	| { readonly known: SafePart; readonly copied?: undefined }
	| { readonly known?: undefined; readonly copied: Copied }
);

/** A long animation without the parts whose safe form is known. */
class Excerpt {
	readonly animation: Animation;
	private readonly parts: readonly ExcerptPart[];
	private readonly setup: { readonly text: string };

	constructor(
		{ name, node, parts = [] }: Animation,
		private readonly source: SceneSource,
		setupText: string,
	) {
		const last = lastSetup(source.rig.outline);
		if (last.current.text !== setupText) last.current = { text: setupText };
		this.setup = last.current;
		const { isSetupSound, isSound } = soundnessOf(source, node);
		// The setup decides what is cut from a part, but not how it is upgraded.
		const basis = isSetupSound ? source.rig.outline : this.setup;
		this.parts = parts.map((part) => {
			const { node } = part;
			const isUnharmed = isSetupSound && isSound(node);
			if (!isUpgraded(source) && isUnharmed) return { node, known: { pieces: asWritten(node), leftOut: [] } };
			const made = madeSafe.get(node);
			if (made && (made.setup === this.setup || (isUncut(made) && isUnharmed))) return { node, known: made };
			return { node, copied: isSound(node) ? copiedWhereChanged(part, source.rig, basis) : copiedWhole(node) };
		});
		const { root } = new JsonDocument(textOfAnimation(name, this.print(node, ANIMATION, this.parts.values())));
		const [copy = node] = root.members().flatMap((section) => section.members());
		this.animation = { name, node: copy };
	}

	/** Puts the known parts back among those that the copy gave. `leftOut` is what the copy could not tell. */
	restore({ rig, leftOut }: SafeRig): SafePart {
		const copy = rig.animations.get(this.animation.name)?.node;
		const membersOf = memoised((node: JsonNode) => new Map(node.members().map((member) => [member.name, member])));
		const pieces = this.parts.flatMap(({ node, known, copied }) => {
			if (known) return known.pieces;
			// The upgrade from 3.8 renames no other part.
			const line = pointerInAnimation(node) === "/draworder" ? ["drawOrder"] : node.path.slice(2);
			const own = line.reduce<JsonNode | undefined>((at, name) => at && membersOf(at).get(`${name}`), copy);
			const inside = `${node.pointer}/`;
			const made = {
				setup: this.setup,
				pieces: own ? copied.restore(own) : [],
				leftOut: leftOut.filter(({ pointer }) => `${pointer}/`.startsWith(inside)),
			};
			// A full list may lack this part's.
			if (leftOut.length < MOST_LEFT_OUT_LISTED) madeSafe.set(node, made);
			return made.pieces;
		});
		return { pieces, leftOut: this.parts.flatMap(({ known }) => known?.leftOut ?? []) };
	}

	/** Meets the parts in their order. Their text is taken from them, since during a drag `node` lacks it. */
	private print(node: JsonNode, type: ValueType, parts: Iterator<ExcerptPart, undefined>): string {
		if (node.kind !== "object") return node.text;
		const members = node.members().flatMap((member) => {
			const inner = placeInside(type, member, this.source.rig.version)?.type;
			const part = isPart(inner) ? parts.next().value : undefined;
			if (part?.known) return [];
			const text = inner?.kind === "map" ? this.print(member, inner, parts) : (part?.copied ?? member).text;
			return `${JSON.stringify(member.name)}:${text}`;
		});
		return `{${members.join()}}`;
	}
}

/** A copy cuts nothing from a part when both it and the setup are sound. */
interface Soundness {
	readonly isSetupSound: boolean;
	/** Whether a part is apart from every value that would break a runtime. */
	isSound(part: JsonNode): boolean;
}

function soundnessOf({ rig, findings }: SceneSource, animation: JsonNode): Soundness {
	const inSetup = new Set(sliderAnimations(rig).map(({ name }) => name));
	const [faults, aroundFaults] = [new Set<string>(), new Set<string>()];
	let isSetupSound = true;
	for (const { report } of findings.filter(isBreaking)) {
		const [section, entry, ...line] = report.at instanceof JsonNode ? ancestry(report.at) : [];
		if (section?.name !== "animations" || !entry || inSetup.has(entry.name)) isSetupSound = false;
		else if (entry.name === animation.name) {
			faults.add(pointerInAnimation(line.at(-1) ?? entry));
			for (const node of line) aroundFaults.add(pointerInAnimation(node));
		}
	}
	const isInFault = (pointer: string): boolean =>
		faults.has(pointer) || (pointer !== "" && isInFault(pointer.slice(0, pointer.lastIndexOf("/"))));
	return {
		isSetupSound,
		isSound: (part) => !aroundFaults.has(pointerInAnimation(part)) && !isInFault(pointerInAnimation(part)),
	};
}
