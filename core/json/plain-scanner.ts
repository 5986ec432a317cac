import { fromBase64 } from "../base/base64";
import { NOT_ASCII } from "./characters";
import { COMPILED_SCANNER } from "./compiled-scanner";
import type { NameTable } from "./name-table";
import type { Tape } from "./tape";

/**
 * Takes containers that are JSON as programs write it, with no fault and no repeated name. It runs `wasm/scan.ts`, since
 * WebAssembly is quick from the first byte, and JavaScript only after some megabytes. Where that cannot run, as on a page
 * whose policy forbids it, no container is taken. That is slower, and may change the guess at where a bracket was lost.
 *
 * Short texts share one instance, so use a scanner only until the next is made.
 */
export class PlainScanner {
	private readonly machine: Machine | undefined;

	constructor(
		private readonly tape: Tape,
		private readonly names: NameTable,
	) {
		this.machine = machineWith(tape.text);
	}

	/**
	 * Appends the container at `start` to the tape and gives its end, or gives 0. `head` has the id of its name. At a
	 * `depth` of `MAX_DEPTH` it takes only an array of numbers, which is one entry.
	 */
	takeContainer(head: number, start: number, depth: number): number {
		const { machine, tape } = this;
		if (!machine) return 0;
		scanning = this;
		const end = machine.scan(head, start, depth, tape.length, tape.numbersLength);
		scanning = undefined;
		if (end === 0) return 0;
		const cells = ({ value: from }: Address, { value: to }: Address): Int32Array =>
			new Int32Array(machine.memory.buffer, from >>> 0, ((to >>> 0) - (from >>> 0)) / 4);
		tape.append(cells(machine.entriesStart, machine.entriesEnd), cells(machine.numbersStart, machine.numbersEnd), end);
		return end;
	}

	idOfName(start: number, end: number): number {
		const name = this.tape.text.slice(start + 1, end - 1);
		return this.names.idOf(name.includes("\\") ? JSON.parse(`"${name}"`) : name);
	}
}

/** What `wasm/scan.ts` exports. */
interface Machine {
	readonly memory: { readonly buffer: ArrayBuffer };
	readonly entriesStart: Address;
	readonly entriesEnd: Address;
	readonly numbersStart: Address;
	readonly numbersEnd: Address;
	prepare(textLength: number): void;
	scan(head: number, start: number, depth: number, entries: number, numbers: number): number;
}

interface Address {
	readonly value: number;
}

let scanning: PlainScanner | undefined;
let compiled: object | undefined;
/** Null once it could not be made. Where address space is limited, each try costs several full collections. */
let shared: Machine | null | undefined;

/** An instance never gives memory back, so a longer text gets its own. */
const LONGEST_SHARED = 1_000_000;

function machineWith(text: string): Machine | undefined {
	try {
		if (shared === null) return undefined;
		shared ??= newMachine();
		const machine = text.length > LONGEST_SHARED ? newMachine() : shared;
		machine.prepare(text.length);
		writeAsBytes(text, new Uint8Array(machine.memory.buffer));
		return machine;
	} catch {
		shared ??= null;
		return undefined;
	}
}

function newMachine(): Machine {
	compiled ??= new WebAssembly.Module(fromBase64(COMPILED_SCANNER));
	const names = { idOfName: (start: number, end: number) => scanning?.idOfName(start, end) };
	return new WebAssembly.Instance(compiled, { names }).exports;
}

/** One byte for each UTF-16 unit. */
function writeAsBytes(text: string, bytes: Uint8Array): void {
	const encoder = new TextEncoder();
	for (let start = 0; start < text.length; start += BLOCK) {
		const block = text.slice(start, start + BLOCK);
		if (encoder.encodeInto(block, bytes.subarray(start, start + block.length)).read === block.length) continue;
		for (let at = 0; at < block.length; at++) bytes[start + at] = Math.min(block.charCodeAt(at), NOT_ASCII);
	}
}

const BLOCK = 65_536;

// Node and the browsers both have these, but they are not part of the language.
declare const TextEncoder: new () => { encodeInto(text: string, target: Uint8Array): { readonly read: number } };
declare const WebAssembly: {
	Module: new (bytes: Uint8Array) => object;
	Instance: new (module: object, imports: object) => { readonly exports: Machine };
};
