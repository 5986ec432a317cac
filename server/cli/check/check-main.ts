import { program, runProgram } from "../program";
import { addCheckCommand } from "./check-command";

// `rigscope check` starts here, in a build of its own, which loads sooner than the chunks that all commands share.
addCheckCommand(program);
runProgram();
