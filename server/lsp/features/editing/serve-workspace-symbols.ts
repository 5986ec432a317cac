import type { CancellationToken, ServerCapabilities, SymbolInformation } from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { editor, RigAnalysis, sniff } from "../../../../core";
import { FileError } from "../../../files/file-system";
import { keyOf } from "../../../files/paths";
import { decodeText } from "../../../files/text-file";
import { FileCache } from "../../../project/file-cache";
import { walkFolder } from "../../../project/walk-folder";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { symbolKindsFor } from "./symbol-kinds";

/** Searches the names in the open rigs, then those in the workspace's other rigs. */
export function serveWorkspaceSymbols(session: Session): ServerCapabilities {
	const saved = new SavedSymbols(session);
	session.connection.onWorkspaceSymbol(
		session.guard("workspace/symbol", async ({ query }, token) => {
			const matches = editor.matcherFor(query);
			const found = [...session.documents.values()].flatMap(({ rig, id }) =>
				rig ? symbolsOf(rig, id, matches, session) : [],
			);
			for await (const symbols of saved.ofClosedRigs(token)) {
				if (found.push(...symbols.filter(({ name }) => matches(name))) >= MOST_SYMBOLS) break;
			}
			return found.slice(0, MOST_SYMBOLS);
		}),
	);
	return { workspaceSymbolProvider: true };
}

const MOST_SYMBOLS = 5_000;
const LARGEST_CLOSED_RIG = 8_000_000;

/** The names in files that are not open, kept until a file's stamp changes. */
class SavedSymbols {
	private readonly byFile = new Map<string, { readonly stamp: string; readonly symbols: SymbolInformation[] }>();

	constructor(private readonly session: Session) {}

	async *ofClosedRigs(token: CancellationToken): AsyncGenerator<SymbolInformation[]> {
		// The session's own cache would have the editor watch every folder that the walk enters.
		const files = new FileCache(this.session.files.disk);
		const entered = new Set<string>();
		for (const folder of this.session.workspaceFolders) {
			for await (const file of walkFolder(folder, files, entered)) {
				if (token.isCancellationRequested) return;
				if (!(file instanceof FileError) && !this.session.document(file)) yield await this.read(file);
			}
		}
	}

	private async read(file: URI): Promise<SymbolInformation[]> {
		const { disk } = this.session.files;
		const stamp = (await disk.stat(file))?.stamp ?? "";
		const known = this.byFile.get(keyOf(file));
		if (known?.stamp === stamp) return known.symbols;
		const bytes = await disk.read(file, LARGEST_CLOSED_RIG).catch(() => undefined);
		const text = bytes && bytes.length < LARGEST_CLOSED_RIG ? decodeText(bytes).text : "";
		const symbols = sniff.isSkeleton(text)
			? symbolsOf(new RigAnalysis(text), keyOf(file), () => true, this.session)
			: [];
		// A name cut from the text would keep all of the text alive, and a copy does not.
		this.byFile.set(keyOf(file), { stamp, symbols: structuredClone(symbols) });
		return symbols;
	}
}

function symbolsOf(
	rig: RigAnalysis,
	uri: string,
	matches: (name: string) => boolean,
	{ client }: Session,
): SymbolInformation[] {
	const kinds = symbolKindsFor(client.capabilities.workspace?.symbol);
	return editor.symbols(rig, matches, MOST_SYMBOLS).map((symbol) => ({
		name: symbol.name,
		kind: kinds[symbol.kind],
		containerName: symbol.detail,
		location: { uri, range: rangeOf(symbol, rig.source) },
	}));
}
