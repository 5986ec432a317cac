import { tuneOptimiser } from "../../server/tune-optimiser";

// Tests run most code too briefly to repay the optimiser, which would take a third of their time.
tuneOptimiser("command");
