/**
 * Work that yields between its stages. Whoever runs it may let other work in at each yield, or drop it there. It must
 * be dropped once the document that it reads has been edited.
 */
export type Staged<Result> = Generator<void, Result, void>;

/** Runs every stage with no pause. */
export function runAtOnce<Result>(work: Staged<Result>): Result {
	let stage = work.next();
	while (!stage.done) stage = work.next();
	return stage.value;
}
