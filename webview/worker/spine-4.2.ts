import { createPoser } from "../../runtime/versions/spine-4.2";
import { serve } from "./serve";

serve(createPoser());
