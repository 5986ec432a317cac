import { serveCodeLenses } from "./serve-code-lenses";
import { serveColors } from "./serve-colors";
import { serveCompletion } from "./serve-completion";
import { serveFormatting } from "./serve-formatting";
import { serveHover } from "./serve-hover";
import { serveInlayHints } from "./serve-inlay-hints";
import { serveNavigation } from "./serve-navigation";
import { serveRename } from "./serve-rename";
import { serveSemanticTokens } from "./serve-semantic-tokens";
import { serveStructure } from "./serve-structure";
import { serveWorkspaceSymbols } from "./serve-workspace-symbols";

/** The standard LSP requests that `core/features` answers. */
export const EDITING_FEATURES = [
	serveHover,
	serveCompletion,
	serveNavigation,
	serveRename,
	serveInlayHints,
	serveCodeLenses,
	serveStructure,
	serveWorkspaceSymbols,
	serveSemanticTokens,
	serveColors,
	serveFormatting,
];
