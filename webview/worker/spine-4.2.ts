import { createPoser } from "../../runtime/versions/spine-4.2";
import { offerRuntime } from "./offer-runtime";

offerRuntime("4.2", createPoser);
