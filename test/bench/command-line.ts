import { inProject } from "../../scripts/project-root";
import { bestTimes, runNode } from "./measure";

const ONLY_PARSE = 'JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"))';

/** Reading the certificates of this variable adds tens of milliseconds to each start of Node, which flatters a ratio. */
const BARE = { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } };

/** The whole `rigscope check` process, against one that reads and parses the file. */
export async function commandLineRow({ path }) {
	const [parsing, checking] = [
		["-e", ONLY_PARSE, path],
		[inProject("dist/cli.js"), "check", path],
	];
	const { parse, check, bareParse, bareCheck } = await bestTimes(
		{
			parse: () => runNode(parsing),
			check: () => runNode(checking),
			bareParse: () => runNode(parsing, BARE),
			bareCheck: () => runNode(checking, BARE),
		},
		9,
	);
	return {
		"parse only, ms": parse,
		"check, ms": check,
		"rigscope check": check / parse,
		"the same with no extra certificates": bareCheck / bareParse,
	};
}
