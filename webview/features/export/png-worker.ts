import { encode } from "fast-png";
import { serve } from "../../worker/serve";

serve({ encode });
