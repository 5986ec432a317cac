/**
 * A program that uses the installed library, as TypeScript. `run` checks a rig, applies a fix from the report, edits the
 * rig, and checks it again.
 */
export const LIBRARY_USER = `
import { applyFix, check, edit, type Intent, pose, type Problem } from "rigscope";

const RIG = '{ "skeleton": { "hash": "", "spine": "4.2.00" }, "bones": [ { "name": "root" }, { "name": "arm", "parnet": "root", "x": 5 } ] }';

export function run() {
	const found: readonly Problem[] = check(RIG).problems;
	const intent: Intent = { kind: "rename", part: { kind: "bone", name: "root" }, name: "hip" };
	const edited = edit(applyFix(RIG, found[0].fixes[0]), intent);
	if ("refusal" in edited) throw new Error(edited.refusal);
	return { found: found.map(({ pointer }) => pointer), left: check(edited.text).problems, bones: JSON.parse(edited.text).bones };
}

export const posedX = async () => (await pose(RIG.replace("parnet", "parent"))).bones[1].x;

// @ts-expect-error The types know each intent's fields.
const misspelt: Intent = { kind: "retime", animation: "walk", scael: 2 };
`;

export const EXPECTED_RUN = {
	found: ["/bones/1/parnet"],
	left: [],
	bones: [{ name: "hip" }, { name: "arm", parent: "hip", x: 5 }],
};
