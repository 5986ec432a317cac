import { window } from "vscode";
import type { InputQuestion, PartialIntent, Question } from "../../core/protocol/intents";
import { plainText } from "../plain-text";

/** The partial intent that the user's answer makes, or undefined when they back out. */
export async function ask(question: Question): Promise<PartialIntent | undefined> {
	if ("choices" in question) {
		const items = question.choices.map(({ label, description = "", sketch }) => ({
			label: plainText(label),
			description: plainText(description),
			sketch,
		}));
		const { prompt: placeHolder, several } = question;
		if (several === undefined)
			return (await window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.sketch;
		const picked = await window.showQuickPick(items, { placeHolder, matchOnDescription: true, canPickMany: true });
		return picked?.[0] && { ...picked[0].sketch, [several]: picked.flatMap(({ sketch }) => sketch[several]) };
	}
	const { prompt, expects, field, sketch } = question;
	const validateInput = (text: string): string | undefined =>
		parse(text, expects) === undefined ? WANTED[expects] : undefined;
	const answer = await window.showInputBox({ prompt, validateInput });
	return answer === undefined ? undefined : { ...sketch, [field]: parse(answer, expects) };
}

const WANTED: Readonly<Record<InputQuestion["expects"], string>> = {
	text: "Type a name.",
	number: "Type a number, such as 2 or 0.5.",
	numbers: "Type numbers, with spaces or commas between them.",
};

function parse(text: string, expects: InputQuestion["expects"]): string | number | number[] | undefined {
	if (text.trim() === "") return undefined;
	if (expects === "text") return text;
	const numbers = text
		.trim()
		.split(/[\s,]+/)
		.map(Number);
	if (!numbers.every(Number.isFinite)) return undefined;
	if (expects === "numbers") return numbers;
	return numbers.length === 1 ? numbers[0] : undefined;
}
