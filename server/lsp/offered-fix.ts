import { preview } from "../../core";
import type { Refusal } from "../../core/protocol/intents";
import type { Fix } from "../../core/protocol/problem";
import { checkDocument } from "./check-document";
import type { OpenDocument } from "./open-document";
import type { Session } from "./session";

/** The fix that `rigscope/problems` gave this id. The caller makes sure that the text is still the same. */
export async function offeredFix(open: OpenDocument, id: string, session: Session): Promise<Fix | Refusal> {
	const checked = await checkDocument(open, session);
	return preview.findFix(checked?.problems ?? [], id) ?? { refusal: "This fix is no longer on offer." };
}
