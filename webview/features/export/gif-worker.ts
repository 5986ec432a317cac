import { startGif } from "./gif-encoder";
import { serveEncoder } from "./serve-encoder";

serveEncoder(startGif);
