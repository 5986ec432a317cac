import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const uvOutsideImage: Rule = {
	code: "uv-outside-image",
	severity: "warning",
	effect: "misplays",
	what: "A UV is below 0 or above 1.",
	why: "UVs are fractions of the image, so the mesh shows its neighbours in the atlas.",
	example: { at: `${FLAG}/uvs`, bad: "[ 0, 40, 100, 40, 100, 0, 0, 0 ]", good: "[ 0, 1, 1, 1, 1, 0, 0, 0 ]" },
	check: {
		mesh(attachment, { report }): void {
			const uvs = attachment.node.member("uvs");
			const at = uvs?.itemOutside(-ROUNDING, 1 + ROUNDING);
			if (!at) return;
			const index = Number(at.key);
			const found = `The ${index % 2 === 0 ? "u" : "v"} of vertex ${index >> 1} is ${at.number}`;
			report({
				at,
				message: `${found}, but UVs run from 0 to 1; ${describeAttachment(attachment)} shows pixels from outside its image.`,
			});
		},
	},
};

const ROUNDING = 0.001;
