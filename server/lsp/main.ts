import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tuneOptimiser } from "../tune-optimiser";
import { serveOnNode } from "./serve-on-node";

tuneOptimiser("server");
serveOnNode(pathToFileURL(join(__dirname, "../docs/rules.md")), join(__dirname, "image-thread.js"));
