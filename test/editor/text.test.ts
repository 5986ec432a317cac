import { describe } from "vitest";
import { shareEditor } from "../support/shared-editor";

shareEditor();

describe("the language", () => import("./window/language.suite"));
describe("edits by commands and completions", () => import("./window/refactoring.suite"));
describe("edits from the picture", () => import("./window/picture-edits.suite"));
