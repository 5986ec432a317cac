import * as v from "valibot";

// What the schemas of intents are made of. A message in a schema ends the sentence "The field must be …".

/** The values that a schema takes, read-only throughout. */
export type FieldsOf<Schema extends v.GenericSchema> = DeepReadonly<v.InferOutput<Schema>>;

type DeepReadonly<Value> = { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

/** The description goes into the docs. Its first sentence is the prompt, when the user is asked to type the value. */
export function field<Value>(schema: v.GenericSchema<Value>, description: string): v.GenericSchema<Value> {
	return v.pipe(schema, v.description(description));
}

/** The name of a part that the rig has. The user picks it from a list. */
export function nameOf(refersTo: "bone" | "slot" | "skin" | "event" | "animation"): v.GenericSchema<string> {
	return v.pipe(v.string(), v.metadata({ refersTo }));
}

export const NUMBER = v.pipe(v.number(), v.finite());
export const POSITIVE = v.pipe(NUMBER, v.gtValue(0, "above 0"));
export const INDEX = v.pipe(v.number(), v.integer("a whole number"), v.minValue(0, "0 or more"));
export const SECONDS = v.pipe(NUMBER, v.minValue(0, "0 s or later"));

/** `key` is the attachment's key in the skin, which need not be its name. */
export const ATTACHMENT = v.object({ skin: v.string(), slot: v.string(), key: v.string() });
