import { createPoser } from "../../runtime/versions/spine-4.3";
import { servePoser } from "./serve-poser";

servePoser(createPoser());
