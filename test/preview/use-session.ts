import { effect } from "@preact/signals";
import { onTestFinished } from "vitest";
import { loadPoser } from "../../runtime";
import { captionOf } from "../../webview/app/caption-text";
import { RigSession } from "../../webview/state/rig-session";
import { toggled } from "../../webview/state/toggled";
import type { PanelHost } from "../webview/panel/panel-host";
import { type PanelOptions, useServer } from "../webview/panel/use-server";
import type { Preview } from "./random-use";

/** The preview's state with no page around it, between the real language server and the official runtimes. */
export function useSession(): (options?: PanelOptions) => Promise<SessionDriver> {
	const openHost = useServer();
	return async (options = {}) => {
		const driver = new SessionDriver();
		driver.host = await openHost(options, (json) => driver.receive(JSON.parse(json)));
		onTestFinished(() => driver.leave());
		await driver.host.open();
		await driver.settled();
		return driver;
	};
}

export class SessionDriver implements Preview {
	host: PanelHost;
	session: RigSession;

	receive(message) {
		if (message.type !== "open") return this.session?.receive(message);
		this.session = new RigSession(message, {
			call: async (method, params) => this.host.answers[method](params),
			posers: { start: startPoser, startFor: (_, version) => startPoser(version) },
			saveView: (uri, view) => this.host.receive({ type: "saveView", uri, view }),
		});
	}

	/** Waits for the picture, and gives it. */
	async settled() {
		const { stepsRunning, picture } = this.session;
		for (;;) {
			await new Promise(setImmediate);
			if (stepsRunning.value === 0) return picture.value;
			await new Promise((resolve) => {
				const stop = effect(() => {
					if (stepsRunning.value === 0) resolve(stop());
				});
			});
		}
	}

	async caption() {
		await this.settled();
		return captionOf(this.session)?.notes ?? [];
	}

	async slot(name: string) {
		return (await this.settled()).frame.slots.find((slot) => slot.name === name);
	}

	leave() {
		this.session.dispose();
	}

	async reload() {
		this.leave();
		await this.host.open();
	}

	pickAnimation(name: string | null) {
		this.session.playback.jumpTo(name);
	}

	pickSkin(name: string) {
		this.session.outfit.choose([name]);
	}

	toggleSkin(name: string) {
		this.session.outfit.choose(toggled(this.session.outfit.skins.value, name));
	}

	stepFrame() {
		this.session.playback.stepFrames(1);
	}

	dismiss() {
		this.session.dismiss();
	}

	skins() {
		return this.session.outfit.skins.value;
	}

	async onShow() {
		const { frame, request, subject } = await this.settled();
		const { animation, time } = this.session.playback;
		return {
			frame,
			request,
			subject,
			caption: captionOf(this.session),
			controls: [animation.value, time.value, this.skins()],
		};
	}
}

/** A runtime in this thread, called as one in a worker is. */
async function startPoser(version) {
	const poser = await loadPoser(version);
	return { version, alive: true, end() {}, call: async (method, ...args) => poser[method](...args) };
}
