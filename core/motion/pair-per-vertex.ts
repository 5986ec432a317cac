import type { Motion } from "./motion";
import type { Run } from "./run";
import { isWhole, sureTearsOf, TORN, TORN_IN_LENGTH } from "./run-fit";

/** Whether the run of a weighted attachment seems to be written as for an unweighted one. */
export function isPairPerVertex(run: Run, motion: Motion): boolean {
	const { numbers, offset, surface } = run;
	const { vertexCount, deformLength, influencesBefore } = surface.layout;
	if (!influencesBefore || offset !== 0 || numbers.length !== vertexCount * 2) return false;
	if (deformLength === numbers.length) return false;
	if (!influencesBefore.includes(vertexCount)) return true;
	const tears = sureTearsOf(run, motion);
	// An export has no zeros at either end of a run.
	const isPadded = [0, numbers.length - 2].some((at) => numbers[at] === 0 && numbers[at + 1] === 0);
	if (tears.length === 0) return isPadded;
	if (isOneMove(run) || (isPadded && tears.filter(isWhole).length * 2 < tears.length)) return true;
	return tears.filter(({ inAll, inLength }) => inAll > TORN || inLength > TORN_IN_LENGTH).length * 2 >= tears.length;
}

/** Equal pairs agree wherever they land, so that they agree proves nothing. */
export function isOneMove({ numbers }: Run): boolean {
	return numbers.every((value, at) => value === numbers[at % 2]);
}
