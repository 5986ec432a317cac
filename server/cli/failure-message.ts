import { errorMessage } from "../../core/base/error-message";
import { FileError } from "../files/file-system";
import { CommandError } from "./command-error";
import { reportPath } from "./report-path";

/** Why a command could not do its job, for people. */
export function failureMessage(error: unknown): string {
	if (error instanceof CommandError) return error.message;
	if (error instanceof FileError) return `${reportPath(error.uri)}: ${error.message}`;
	return `internal error: ${errorMessage(error)}`;
}
