import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serveOnNode } from "./serve-on-node";

serveOnNode(pathToFileURL(join(__dirname, "../docs/rules.md")));
