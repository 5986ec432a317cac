/** The families of official runtimes, as `--engine` names them. */
export const ENGINES = ["js", "csharp", "cpp"] as const;

export type Engine = (typeof ENGINES)[number];

/** Each family's runtime, and the game engines that people know it by. */
export const ENGINE_NAMES = {
	js: { runtime: "spine-ts", usedBy: "Pixi or Phaser" },
	csharp: { runtime: "spine-csharp", usedBy: "Unity" },
	cpp: { runtime: "spine-cpp", usedBy: "Godot or Unreal" },
} as const satisfies Record<Engine, object>;

/** The kinds of project that their own files give away, and the family that loads their rigs. */
export const ENGINE_OF_PROJECT = {
	Unity: "csharp",
	Godot: "cpp",
	Unreal: "cpp",
	Defold: "cpp",
} as const satisfies Record<string, Engine>;

export type ProjectKind = keyof typeof ENGINE_OF_PROJECT;

/** What is known of the engines that will load a file. */
export interface EnginesInUse {
	/** By `--engine` or the config. */
	readonly named?: readonly Engine[];
	/** What the files around it show. */
	readonly project?: ProjectKind;
}

/** "Unity", or "Godot" and not "Godot or Unreal" in a Godot project. */
export function engineName(engine: Engine, project?: ProjectKind): string {
	return project && ENGINE_OF_PROJECT[project] === engine ? project : ENGINE_NAMES[engine].usedBy;
}
