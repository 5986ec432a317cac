import Ajv from "ajv";
import { expect, test } from "vitest";
import { jsonSchemaOf } from "../../../core/format/json-schema";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { everything } from "../../fixtures/everything";

test.each(FORMAT_VERSIONS)("the schema of %s takes that version's rig, and no other's", (version) => {
	const validate = new Ajv().compile(jsonSchemaOf(version));
	expect(FORMAT_VERSIONS.filter((other) => validate(JSON.parse(everything(other).text)))).toEqual([version]);
});
