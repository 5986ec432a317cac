import { errorMessage } from "../../core/base/error-message";
import { FileError } from "../files/file-system";
import { InputError } from "../posing/input-error";
import { reportPath } from "./report-path";

/** A command could not do its job. The message goes to standard error as one line, and the exit code is 2. */
export class CommandError extends InputError {}

/** Why a command could not do its job, for people. */
export function failureMessage(error: unknown): string {
	if (error instanceof InputError) return error.message;
	if (error instanceof FileError) return `${reportPath(error.uri)}: ${error.message}`;
	return `internal error: ${errorMessage(error)}`;
}

/** Ends a run over many files with one line, when some of them failed. */
export function throwFirstOf([failure, ...more]: Iterable<string>): void {
	if (failure) throw new CommandError(more.length > 0 ? `${failure} (and ${more.length} more)` : failure);
}
