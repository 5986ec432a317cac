import { expect, test } from "vitest";
import { escapeSegment } from "../../../core/base/pointer";
import { placeOf } from "../../../core/format/place-of";
import { JsonDocument } from "../../../core/json/json-document";
import { everything } from "../../fixtures/everything";
import { loadOfficially } from "../../fixtures/play-officially";

/** A stand-in for parsed JSON that notes each member asked of each object, present or not. */
function recording(value, pointer, asked) {
	if (typeof value !== "object" || value === null) return value;
	return new Proxy(value, {
		get(target, name) {
			if (typeof name !== "string") return target[name];
			if (!Array.isArray(target)) asked.set(pointer, (asked.get(pointer) ?? new Set()).add(name));
			return recording(target[name], `${pointer}/${escapeSegment(name)}`, asked);
		},
	});
}

test.each(["4.0", "4.1", "4.2", "4.3"])("the table has every field that the %s runtime asks for", (version) => {
	const { text, atlas } = everything(version);
	const asked = new Map();
	loadOfficially(version, recording(JSON.parse(text), "", asked), atlas, (rig) => rig);
	const document = new JsonDocument(text);
	const lacking = [...asked].flatMap(([pointer, names]) => {
		const { type } = placeOf(document.resolve(pointer), version);
		return type.kind === "map"
			? []
			: [...names].filter((name) => !type.fields[version].has(name)).map((name) => `${type.noun} ${name}`);
	});
	expect(asked.size).toBeGreaterThan(100);
	// The runtime asks every mesh for its source, since that is how it tells a link.
	expect([...new Set(lacking)]).toEqual([version === "4.3" ? "mesh source" : "mesh parent"]);
});
