import { createPoser } from "../../runtime/versions/spine-4.1";
import { offerRuntime } from "./offer-runtime";

offerRuntime("4.1", createPoser);
