/** A command could not do its job. The message goes to standard error as one line, and the exit code is 2. */
export class CommandError extends Error {}
