import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { serve } from "../lsp/serve";
import { holdLifeline } from "./hold-lifeline";
import { workerHost } from "./worker-host";

declare const self: DedicatedWorkerGlobalScope;

holdLifeline(self);
serve(createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self)), workerHost);
