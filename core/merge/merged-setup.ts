import { RigDocument } from "../document/rig-document";
import type { Side, Source, Three } from "../protocol/merge";
import type { AttachmentAddress } from "../protocol/subject";
import type { FormatVersion } from "../protocol/version";
import { type Carry, carryBetween } from "../refactor/carry/carry";
import { attachmentAt } from "../rig/attachments";
import { geometryOwner } from "../rig/links";
import type { Rig } from "../rig/rig";
import { layoutOf } from "../rig/vertices";
import { isSameOrder } from "./merge-order";
import type { Path } from "./places";
import { isSpeltAlike } from "./spelt-alike";

/**
 * The sections that others count in: weights count bones, draw orders slots, and deform keys vertices. They are merged
 * first, and a piece of either side must then be renumbered for them.
 */
export class MergedSetup {
	static readonly SECTIONS = ["bones", "slots", "skins"] as const;

	private readonly sections = new Map<string, string | undefined>();
	private current: Rig | undefined;
	private readonly known = new Map<string, boolean>();
	private readonly carries = new Map<string, Carry | undefined>();

	constructor(
		private readonly rigs: Three<Rig>,
		private readonly version: FormatVersion,
	) {}

	add(section: string, text: string | undefined): void {
		this.sections.set(section, text);
		this.current = undefined;
	}

	/** The sections that are merged so far. */
	get rig(): Rig {
		if (this.current) return this.current;
		const members = [...this.sections].map(([name, text = "[]"]) => `,"${name}":${text}`);
		this.current = new RigDocument(`{"skeleton":{"spine":"${this.version}"}${members.join("")}}`).rig;
		return this.current;
	}

	/** Whether all that a side has at and under a path means the same in the merged rig. */
	fits(side: Side, path: Path): boolean {
		const [section, , group] = path;
		if (section === "skins") return this.keeps(side, "bones");
		if (section !== "animations") return section !== undefined;
		if (group === undefined) return this.keeps(side, "slots") && this.keeps(side, "skins");
		if (group === "drawOrder" || group === "draworder") return this.keeps(side, "slots");
		if ((group !== "attachments" && group !== "deform") || this.keeps(side, "skins")) return true;
		const address = deformedAt(path);
		return address !== undefined && !this.carry(side, "merged", address);
	}

	/** The way for an attachment's deform keys from one rig to another. Nothing where they stay as they are. */
	carry(from: Source, to: Source | "merged", address: AttachmentAddress): Carry | undefined {
		const id = [from, to, address.skin, address.slot, address.key].join("\0");
		if (!this.carries.has(id)) {
			this.carries.set(id, carryAt(this.rigs[from], to === "merged" ? this.rig : this.rigs[to], address));
		}
		return this.carries.get(id);
	}

	private keeps(side: Side, section: "bones" | "slots" | "skins"): boolean {
		let keeps = this.known.get(side + section);
		if (keeps !== undefined) return keeps;
		const own = this.rigs[side];
		if (section === "skins") keeps = own.json.root.member(section)?.text === this.sections.get(section);
		else keeps = isSameOrder(namesOf(own, section), namesOf(this.rig, section));
		this.known.set(side + section, keeps);
		return keeps;
	}
}

export function namesOf(rig: Rig, section: "bones" | "slots"): string[] {
	return rig[section].all.map(({ name }) => name);
}

/** The attachment that a path in an animation's deform keys has come to. */
export function deformedAt([, , , skin, slot, key]: Path): AttachmentAddress | undefined {
	return skin !== undefined && slot !== undefined && key !== undefined ? { skin, slot, key } : undefined;
}

function carryAt(source: Rig, target: Rig, address: AttachmentAddress): Carry | undefined {
	const [from, to] = [attachmentAt(source, address), attachmentAt(target, address)];
	if (!from || !to) return undefined;
	const [one, other] = [geometryOwner(source, from)?.node, geometryOwner(target, to)?.node];
	if (["uvs", "vertices"].every((name) => isSpeltAlike(one?.member(name), other?.member(name)))) return undefined;
	const carry = carryBetween({ rig: source, attachment: from }, { rig: target, attachment: to });
	return "refusal" in carry ? undefined : simplified(carry, layoutOf(source, from)?.deformLength ?? 0);
}

/** Most carries only move numbers about, which a table does many times faster; and some leave them where they are. */
function simplified(carry: Carry, length: number): Carry | undefined {
	const counting = Array.from({ length }, (_, index) => index + 1);
	const origins = carry.displacements(counting);
	const isCounting = (numbers: readonly number[]): boolean =>
		numbers.length === length && numbers.every((value, index) => value === index + 1);
	if (isCounting(origins)) return undefined;
	if (!isCounting(origins.toSorted((a, b) => a - b))) return carry;
	return { ...carry, displacements: (numbers) => origins.map((origin) => numbers[origin - 1] ?? 0) };
}
