import type { ServerCapabilities } from "vscode-languageserver";
import { serveCopying } from "../refactor/serve-copying";
import { serveRefactor } from "../refactor/serve-refactor";
import type { Session } from "../session";
import { serveCodeLenses } from "./editing/serve-code-lenses";
import { serveColors } from "./editing/serve-colors";
import { serveCompletion } from "./editing/serve-completion";
import { serveFormatting } from "./editing/serve-formatting";
import { serveHover } from "./editing/serve-hover";
import { serveInlayHints } from "./editing/serve-inlay-hints";
import { serveNavigation } from "./editing/serve-navigation";
import { serveRename } from "./editing/serve-rename";
import { serveSemanticTokens } from "./editing/serve-semantic-tokens";
import { serveStructure } from "./editing/serve-structure";
import { serveWorkspaceSymbols } from "./editing/serve-workspace-symbols";
import { serveBinaries } from "./serve-binaries";
import { serveCodeActions } from "./serve-code-actions";
import { serveCommands } from "./serve-commands";
import { serveDiagnostics } from "./serve-diagnostics";
import { serveMerge } from "./serve-merge";
import { serveNewRig } from "./serve-new-rig";
import { servePreview } from "./serve-preview";
import { serveSync } from "./serve-sync";
import { serveTarget } from "./serve-target";

/** Registers its handlers, each through `session.guard`, and returns the capabilities that they give the server. */
type Feature = (session: Session) => ServerCapabilities;

export const FEATURES: readonly Feature[] = [
	serveSync,
	serveDiagnostics,
	serveCodeActions,
	servePreview,
	serveBinaries,
	serveTarget,
	serveRefactor,
	serveMerge,
	serveCopying,
	serveNewRig,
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
	serveCommands,
];
