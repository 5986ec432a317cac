import { strFromU8 } from "fflate/browser";
import { binaryEditorVersion } from "../sniff/binary-version";
import { foldedName, mayBeSkeletonName } from "../sniff/file-names";
import { isSkeleton } from "../sniff/is-skeleton";
import { unzip, ZipError, type ZipFile } from "./unzip";

/** A file's bytes, or a folder's content by name. */
export type BundleEntry = Uint8Array | ReadonlyMap<string, BundleEntry>;

type Folder = Map<string, Uint8Array | Folder>;

/** The files of a zip that holds a rig and its art. Paths start at its top, and have forward slashes. */
export class Bundle {
	/** At least one, in order. */
	readonly skeletons: readonly string[];
	private readonly top: Folder = new Map();
	private readonly byFoldedPath = new Map<string, BundleEntry>([["", this.top]]);

	/** Throws a ZipError when it cannot be unpacked, or holds no skeleton. */
	static async open(zip: Uint8Array, pause?: () => Promise<unknown>): Promise<Bundle> {
		return new Bundle(await unzip(zip, pause));
	}

	private constructor(files: readonly ZipFile[]) {
		const skeletons = new Set<string>();
		for (const { name, bytes } of files) {
			const names = name.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
			if (/[/\\]$/.test(name) || names.length > MOST_DEPTH || names.some(isLeftOut) || !this.add(names, bytes))
				continue;
			if (mayBeSkeletonName(name) && holdsSkeleton(bytes)) skeletons.add(names.join("/"));
		}
		if (skeletons.size === 0) throw new ZipError("the zip holds no Spine skeleton, as JSON or as a binary");
		this.skeletons = [...skeletons].sort();
	}

	/** Failing the exact path, case and Unicode form do not count, as on Windows and macOS, where most zips are made. */
	at(path: string): BundleEntry | undefined {
		const names = path.split("/").filter((name) => name !== "");
		const exact = names.reduce<BundleEntry | undefined>(
			(entry, name) => (entry instanceof Uint8Array ? undefined : entry?.get(name)),
			this.top,
		);
		return exact ?? this.byFoldedPath.get(foldedName(names.join("/")));
	}

	/** False when its place is taken. */
	private add(names: readonly string[], bytes: Uint8Array): boolean {
		let entry: Uint8Array | Folder = this.top;
		for (const [depth, name] of names.entries()) {
			if (entry instanceof Uint8Array) return false;
			const known: Uint8Array | Folder | undefined = entry.get(name);
			const next: Uint8Array | Folder = known ?? (depth === names.length - 1 ? bytes : new Map());
			entry.set(name, next);
			if (!known) this.byFoldedPath.set(foldedName(names.slice(0, depth + 1).join("/")), next);
			entry = next;
		}
		return entry === bytes;
	}
}

const MOST_DEPTH = 32;

/** What macOS adds for each file's attributes, and a path that would leave the zip. */
function isLeftOut(name: string): boolean {
	return name === "__MACOSX" || name.startsWith("._") || name === "..";
}

function holdsSkeleton(bytes: Uint8Array): boolean {
	return binaryEditorVersion(bytes) !== null || isSkeleton(strFromU8(bytes));
}
