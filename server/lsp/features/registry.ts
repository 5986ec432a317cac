import type { ServerCapabilities } from "vscode-languageserver";
import { serveRefactor } from "../refactor/serve-refactor";
import type { Session } from "../session";
import { EDITING_FEATURES } from "./editing/registry";
import { serveCodeActions } from "./serve-code-actions";
import { serveDiagnostics } from "./serve-diagnostics";
import { servePreview } from "./serve-preview";
import { serveSync } from "./serve-sync";

/** Registers its handlers, each through `session.guard`, and returns the capabilities that they give the server. */
export type Feature = (session: Session) => ServerCapabilities;

export const FEATURES: readonly Feature[] = [
	serveSync,
	serveDiagnostics,
	serveCodeActions,
	servePreview,
	serveRefactor,
	...EDITING_FEATURES,
];
