import fc from "fast-check";
import { expect } from "vitest";
import type { PanelHost } from "../webview/panel/panel-host";
import type { PanelOptions } from "../webview/panel/use-server";

/** What a user does with a preview, and sees in it. */
export interface Preview {
	readonly host: PanelHost;
	pickAnimation(name: string | null): unknown;
	pickSkin(name: string): unknown;
	toggleSkin(name: string): unknown;
	stepFrame(): unknown;
	dismiss(): unknown;
	reload(): unknown;
	/** Hands the view to the host. */
	leave(): unknown;
	settled(): Promise<unknown>;
	skins(): readonly string[] | Promise<readonly string[]>;
	onShow(): Promise<unknown>;
}

const ACTIONS = [
	"cursor",
	"cursor",
	"cursor",
	"animation",
	"skin",
	"toggle",
	"step",
	"dismiss",
	"edit",
	"rename",
	"break",
	"undo",
	"reload",
];

const PLACES = [/"time"/g, /"name"/g, /"vertices"/g, /"width"/g, /"(deform|attachment|bone)"/g];

const step = fc.record({ action: fc.constantFrom(...ACTIONS), pick: fc.noBias(fc.nat()), waits: fc.boolean() });

/**
 * After any use, a preview shows what a new one shows when it is given only the last good text, the saved choices and
 * the cursor. `FUZZ_RUNS` tries more sequences.
 */
export async function expectAnyUseToMatchAFreshPreview(
	open: (options: PanelOptions) => Promise<Preview>,
	{ files, view }: PanelOptions,
	{ seed, runs }: { seed: number; runs: number },
) {
	const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
		const used = await open({ files, view });
		const user = new User(used);
		for (const { action, pick, waits } of steps) {
			await user[action](pick);
			if (waits) await used.settled();
		}
		const shown = await used.onShow();
		await used.leave();
		expect(used.host.savedView.skins, "only the user changes the outfit").toEqual(user.outfit);

		const fresh = await open({ files: { ...files, "rig.json": user.goodText }, view: used.host.savedView });
		await fresh.host.post({ type: "subject", subject: used.host.subject, moved: false });
		expect(shown).toEqual(await fresh.onShow());
	});
	await fc.assert(property, { seed, numRuns: Number(process.env.FUZZ_RUNS ?? runs), endOnFailure: true });
}

class User {
	outfit: readonly string[] | null = null;
	goodText: string;
	private cursorAt: number | undefined;
	private readonly history: { before: string; after: string; at: number }[] = [];

	constructor(private readonly preview: Preview) {
		this.goodText = preview.host.text;
	}

	cursor(pick: number) {
		this.cursorAt = this.find(PLACES[pick % PLACES.length], pick >> 3)?.index ?? 0;
		return this.preview.host.placeCursor(this.cursorAt + 1, true);
	}

	async animation(pick: number) {
		await this.preview.settled();
		await this.preview.pickAnimation(oneOf([null, ...Object.keys(JSON.parse(this.goodText).animations ?? {})], pick));
	}

	async skin(pick: number) {
		const name = oneOf(this.skinNames, pick);
		if (name === undefined) return;
		await this.preview.settled();
		await this.preview.pickSkin(name);
		this.outfit = [name];
		expect(await this.preview.skins()).toEqual(this.outfit);
	}

	async toggle(pick: number) {
		const name = oneOf(this.skinNames, pick);
		if (name === undefined) return;
		await this.preview.settled();
		const before = await this.preview.skins();
		await this.preview.toggleSkin(name);
		this.outfit = before.includes(name) ? before.filter((other) => other !== name) : [...before, name];
		expect(await this.preview.skins()).toEqual(this.outfit);
	}

	step = () => this.preview.stepFrame();
	dismiss = () => this.preview.dismiss();
	reload = () => this.preview.reload();

	async edit(pick: number) {
		const number = this.find(/(?<="(?:x|y|rotation|value|angle)": ?)-?[\d.]+/g, pick);
		if (number && !this.isBroken) await this.type(number[0], String(Number(number[0]) + 25), number.index);
	}

	/** Of an animation, which the one on show may be. */
	async rename(pick: number) {
		const name = oneOf(Object.keys(JSON.parse(this.goodText).animations ?? {}), pick);
		const from = this.goodText.indexOf('"animations"');
		const at = this.goodText.indexOf(`"${name}": {`, from);
		if (at >= 0 && !this.isBroken) await this.type(`"${name}"`, `"${name}${this.history.length}"`, at);
	}

	async break(pick: number) {
		// Only a text that the preview has shown can be its last good one.
		await this.preview.settled();
		await this.type(",", " oops,", this.find(/(?<=\d),/g, pick).index);
	}

	async undo() {
		const last = this.history.pop();
		if (last) await this.replace(last.after, last.before, last.at);
	}

	private get isBroken() {
		return this.preview.host.text.includes(" oops,");
	}

	private get skinNames(): string[] {
		return (JSON.parse(this.goodText).skins ?? []).map(({ name }) => name).filter((name) => name !== "default");
	}

	private find(pattern: RegExp, pick: number) {
		return oneOf([...this.preview.host.text.matchAll(pattern)], pick);
	}

	private type(before: string, after: string, at: number) {
		this.history.push({ before, after, at });
		return this.replace(before, after, at);
	}

	private async replace(before: string, after: string, at: number) {
		const { host } = this.preview;
		host.edit(before, after, at);
		if (!this.isBroken) this.goodText = host.text;
		if (this.cursorAt === undefined) return;
		if (this.cursorAt > at) this.cursorAt += after.length - before.length;
		await host.placeCursor(this.cursorAt + 1, false);
	}
}

function oneOf<Item>(items: readonly Item[], pick: number): Item | undefined {
	return items[pick % items.length];
}
