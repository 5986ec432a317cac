import { serveEncoder } from "./serve-encoder";
import { startWebm } from "./webm-encoder";

serveEncoder(startWebm);
