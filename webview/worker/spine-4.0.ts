import { createPoser } from "../../runtime/versions/spine-4.0";
import { servePoser } from "./serve-poser";

servePoser(createPoser());
