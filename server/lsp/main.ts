import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tuneOptimiser } from "../tune-optimiser";
import { serveOnNode } from "./serve-on-node";

tuneOptimiser({ staysOpen: true });
serveOnNode(pathToFileURL(join(__dirname, "../docs/rules.md")));
