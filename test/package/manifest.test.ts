import { expect, test } from "vitest";
import { activationEvents, contributes } from "../../package.json";

test("the palette offers a command only where it applies", () => {
	const conditional = new Set(contributes.menus.commandPalette.map(({ command }) => command));
	const everywhere = contributes.commands.map(({ command }) => command).filter((id) => !conditional.has(id));
	expect(everywhere).toEqual(["rigscope.showRule", "rigscope.newRig", "rigscope.openSample"]);
});

test.each(Object.entries(contributes.configuration.properties))("%s is described", (_, setting) => {
	expect(setting.description ?? setting.markdownDescription).toMatch(/\w.*\.$/);
});

test("each of our languages starts the extension", () => {
	expect(activationEvents).toEqual(expect.arrayContaining(contributes.languages.map(({ id }) => `onLanguage:${id}`)));
});
