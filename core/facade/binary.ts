import { type Encoded, encodeDocument } from "../binary/encode";
import type { Refusal } from "../protocol/intents";
import { shearsThatDependOnForm } from "../refactor/upgrade/shear-mixes";
import { DOCUMENT, onRig, type RigAnalysis } from "./rig-analysis";

export { type BinaryFault, type Decoded, decode } from "../binary/decode";
export type { BinaryVersion } from "../binary/editions";
export type { Encoded } from "../binary/encode";
export type { Loss } from "../binary/json-source";

/** The rig as a binary of its own version, with what that does not hold. A rig with an error is refused. */
export function encode(analysis: RigAnalysis): Encoded | Refusal {
	return encodeDocument(analysis[DOCUMENT]);
}

/** For people: what a binary's rig plays differently once it is saved as JSON. */
export const lossesAsJson = onRig((rig) => shearsThatDependOnForm(rig).map(({ message }) => message));
