import { createPoser } from "../../runtime/versions/spine-4.0";
import { offerRuntime } from "./offer-runtime";

offerRuntime("4.0", createPoser);
