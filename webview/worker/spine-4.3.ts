import { createPoser } from "../../runtime/versions/spine-4.3";
import { serve } from "./serve";

serve(createPoser());
