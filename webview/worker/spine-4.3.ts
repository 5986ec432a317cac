import { createPoser } from "../../runtime/versions/spine-4.3";
import { offerRuntime } from "./offer-runtime";

offerRuntime("4.3", createPoser);
