import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { inRepository } from "./helpers.js";

/** A folder in which "carom" can be imported, and which lasts as long as the test. */
export function newProject(t) {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(inRepository("web"), join(folder, "node_modules/carom"));
  return folder;
}
