import { serve } from "../../worker/serve";
import { patchPng } from "./patch-png";

serve({ patchPng });
