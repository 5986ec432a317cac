import { createPoser } from "../../runtime/versions/spine-4.1";
import { serve } from "./serve";

serve(createPoser());
