import { createPoser } from "../../runtime/versions/spine-4.2";
import { servePoser } from "./serve-poser";

servePoser(createPoser());
