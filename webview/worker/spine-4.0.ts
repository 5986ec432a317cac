import { createPoser } from "../../runtime/versions/spine-4.0";
import { serve } from "./serve";

serve(createPoser());
