import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import manifest from "../../package.json";

/** Loads the grammar that the manifest names for a language, with the engine that VS Code uses. */
export async function loadTokenizer(language: string) {
	const entry = manifest.contributes.grammars.find((grammar) => grammar.language === language);
	if (!entry) throw new Error(`package.json names no grammar for ${language}.`);
	await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
	const source = readFileSync(new URL(`../../${entry.path}`, import.meta.url), "utf8");
	const registry = new textmate.Registry({
		onigLib: Promise.resolve(oniguruma),
		loadGrammar: async () => textmate.parseRawGrammar(source, entry.path),
	});
	const grammar = await registry.loadGrammar(entry.scopeName);
	if (!grammar) throw new Error(`${entry.path} does not define ${entry.scopeName}.`);

	/** The pieces of the text whose innermost scope starts with the one given. */
	return (text: string, scope: string) => {
		let state = textmate.INITIAL;
		return text.split("\n").flatMap((line) => {
			const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
			state = ruleStack;
			return tokens
				.filter((token) => token.scopes.at(-1)?.startsWith(scope))
				.map((token) => line.slice(token.startIndex, token.endIndex));
		});
	};
}
