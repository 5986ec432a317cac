import { createPoser } from "../../runtime/versions/spine-4.1";
import { servePoser } from "./serve-poser";

servePoser(createPoser());
