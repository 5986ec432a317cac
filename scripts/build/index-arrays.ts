import { dirname, resolve } from "node:path";
import type { Plugin } from "esbuild";
import * as ts from "typescript/ast";
import { API, type Checker, TypeFlags } from "typescript/sync";
import type { TextEdit } from "../../core/protocol/problem";
import { applyEdits } from "../../core/text/apply-edits";

/**
 * Turns `for...of` and `[a, b] =` on arrays into indexing, in the files of a TypeScript project. Until V8 has optimised a
 * function, each step of an iterator is a call that allocates, and a check or a keystroke is mostly over by then.
 * esbuild cannot do this, since it takes types to tell an array from a Set or a generator.
 */
export function indexArrays(tsconfig: string): Plugin {
	let sources: ReadonlyMap<string, string> | undefined;
	return {
		name: "index-arrays",
		setup(build): void {
			build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
				sources ??= indexedSources(tsconfig);
				const contents = sources.get(path);
				return contents === undefined ? undefined : { contents, loader: "ts" };
			});
		},
	};
}

/** By path. */
function indexedSources(tsconfig: string): Map<string, string> {
	const api = new API({ cwd: dirname(tsconfig) });
	try {
		const project = api.createSnapshot({ openProjects: [tsconfig] }).getConfiguredProject(tsconfig);
		if (!project) throw new Error(`TypeScript could not open ${tsconfig}.`);
		const names = project.program.getSourceFileNames().filter((name) => !name.endsWith(".d.ts"));
		const files = names.flatMap((name) => project.program.getSourceFile(name) ?? []);
		return new Map(files.map((file) => [resolve(file.fileName), indexed(file, project.checker)]));
	} finally {
		api.close();
	}
}

function indexed(file: ts.SourceFile, checker: Checker): string {
	return print(file);

	function print(node: ts.Node): string {
		const text = file.text.slice(node.pos, node.end);
		// Most nodes hold neither a loop nor a pattern, and visiting their children is slow.
		if (!/\bfor\b|\[/.test(text)) return text;
		return (
			(ts.isForOfStatement(node) && printLoop(node)) ||
			(ts.isArrayBindingPattern(node) && printPattern(node)) ||
			printChildren(node)
		);
	}

	/** As an iterator does, it reads the length at each step, and so meets the items that are added on the way. */
	function printLoop({ awaitModifier, initializer, expression, statement }: ts.ForOfStatement): string | undefined {
		const numbered = ownerOfEntries(expression);
		const list = numbered ?? expression;
		if (awaitModifier || !ts.isVariableDeclarationList(initializer) || !isArray(list)) return undefined;
		const head = `let $index = 0, $list = (${print(list)}); $index < $list.length; $index++`;
		const item = numbered ? "[$index, $list[$index]]" : "$list[$index]";
		return ` for (${head}) { ${print(initializer)} = ${item}; ${print(statement)} }`;
	}

	function printPattern(pattern: ts.ArrayBindingPattern): string | undefined {
		if (pattern.elements.some(({ dotDotDotToken }) => dotDotDotToken) || !isArray(pattern)) return undefined;
		return ` { ${pattern.elements.flatMap((element, index) => (element.name ? `${index}: ${print(element)}` : []))} }`;
	}

	function printChildren(node: ts.Node): string {
		const edits: TextEdit[] = [];
		node.forEachChild((child) => void edits.push({ start: child.pos, end: child.end, text: print(child) }));
		return applyEdits(file.text.slice(node.pos, node.end), edits, node.pos);
	}

	function isArray(node: ts.Node): boolean {
		const type = checker.getTypeAtLocation(node);
		return (type.flags & TypeFlags.Any) === 0 && checker.isArrayLikeType(type);
	}
}

/** The `list` of `list.entries()`. */
function ownerOfEntries(node: ts.Expression): ts.Expression | undefined {
	const callee = ts.isCallExpression(node) ? node.expression : undefined;
	return callee && ts.isPropertyAccessExpression(callee) && callee.name.text === "entries"
		? callee.expression
		: undefined;
}
