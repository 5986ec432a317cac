import { describe } from "vitest";
import { shareEditor } from "../support/shared-editor";

// Rigscope is to find a repository above the workspace though VS Code has not opened it.
shareEditor({ "git.openRepositoryInParentFolders": "never" });

describe("the preview", () => import("./window/preview.suite"));
describe("comparing and exporting", () => import("./window/review.suite"));
