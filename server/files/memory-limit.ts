import type { Refusal } from "../../core/protocol/intents";
import { heapLimit } from "./heap-limit";

/**
 * The most JSON, in MB, that each job takes under a heap of 512 MB: about three quarters of the minified export that
 * fills it. V8 ends a process that runs out, past all catching, so a job is refused before it starts.
 */
const JOBS = {
	check: { megabytes: 60, name: "a check", trustsDefaultHeap: true },
	fix: { megabytes: 35, name: "fixing", trustsDefaultHeap: true },
	pose: { megabytes: 50, name: "posing", trustsDefaultHeap: true },
	diff: { megabytes: 25, name: "a comparison", trustsDefaultHeap: true },
	edit: { megabytes: 40, name: "an edit", trustsDefaultHeap: true },
	upgrade: { megabytes: 25, name: "a conversion", trustsDefaultHeap: true },
	format: { megabytes: 60, name: "formatting" },
	encode: { megabytes: 50, name: "writing a binary" },
	rework: { megabytes: 24, name: "reworking an animation" },
	copy: { megabytes: 24, name: "copying animations" },
	merge: { megabytes: 40, name: "a merge" },
	downgrade: { megabytes: 25, name: "a downgrade" },
} satisfies Record<string, JobLimit>;

interface JobLimit {
	readonly megabytes: number;
	readonly name: string;
	/** It has no limit under Node's default heap, where scripts rely on it for whatever happens to fit. */
	readonly trustsDefaultHeap?: boolean;
}

export type Job = keyof typeof JOBS;

/** Why a job would not fit in this process's heap, to follow a file's name. `length` is that of its largest input. */
export function whyTooLarge(job: Job, length: number): string | undefined {
	const { megabytes, name, trustsDefaultHeap }: JobLimit = JOBS[job];
	const [size, heap] = [length / 1e6, heapMegabytes()];
	const limit = (megabytes * heap) / 512;
	if (size <= limit || (trustsDefaultHeap && heap >= DEFAULT_HEAP)) return undefined;
	const enough = 256 * Math.ceil((size / megabytes) * 2);
	const [found, most] = [Math.ceil(size * 10) / 10, Math.floor(limit * 10) / 10];
	return `is too large for ${name}: it has ${found} MB, and a heap of ${heap} MB takes ${most} MB; raise that with NODE_OPTIONS=--max-old-space-size=${enough}`;
}

/** The same as a whole sentence. */
export function refuseTooLarge(job: Job, length: number, subject = "This rig"): Refusal | undefined {
	const reason = whyTooLarge(job, length);
	return reason === undefined ? undefined : { refusal: `${subject} ${reason}.` };
}

/** The first of some intents, which have not been validated yet, that would not fit. */
export function whyTooLargeToEdit(intents: readonly unknown[], length: number): string | undefined {
	for (const intent of intents) {
		const [job, { source }] = [jobOf([intent]), Object(intent)];
		const pasted = typeof source === "string" ? whyTooLarge(job, source.length) : undefined;
		const reason = whyTooLarge(job, length) ?? (pasted && `cannot take the paste, whose source ${pasted}`);
		if (reason) return reason;
	}
	return undefined;
}

export function refuseTooLargeToEdit(intents: readonly unknown[], length: number): Refusal | undefined {
	const reason = whyTooLargeToEdit(intents, length);
	return reason === undefined ? undefined : { refusal: `This rig ${reason}.` };
}

/** The one with the lowest limit, so that a refusal names a heap that is enough for all. */
export function jobOf(intents: readonly unknown[]): Job {
	const jobs = intents.map((intent) => JOB_BY_INTENT.get(Object(intent).kind) ?? "edit");
	return jobs.reduce((lowest, job) => (JOBS[job].megabytes < JOBS[lowest].megabytes ? job : lowest), "edit");
}

const JOB_BY_INTENT = new Map<unknown, Job>([
	["upgrade", "upgrade"],
	["downgrade", "downgrade"],
	["pasteAnimation", "copy"],
	["reverseAnimation", "rework"],
	["mirrorAnimation", "rework"],
	["closeLoop", "rework"],
	["shiftAnimation", "rework"],
	["scaleStrength", "rework"],
	["removeIdleKeys", "rework"],
]);

/** What Node takes on a machine with 4 GB or more, at the least. */
const DEFAULT_HEAP = 2048;
/** V8 counts this in its limit, and `--max-old-space-size` does not. */
const YOUNG_GENERATION = 48;

function heapMegabytes(): number {
	const limit = heapLimit();
	return limit === undefined ? 2 * DEFAULT_HEAP : Math.round(limit / 2 ** 20) - YOUNG_GENERATION;
}
