// The programs that pin a release's API. See tests/compatibility/README.md.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { test } from "node:test";

import { inRepository } from "./helpers.js";
import { newProject } from "./project.js";

function assertPasses(t, ...flags) {
  const cwd = newProject(t);
  cpSync(inRepository("tests/compatibility/v1"), cwd, { recursive: true });
  const { status, stdout, stderr } = spawnSync(process.execPath, flags, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
}

test("a program of version 1 runs", (t) => assertPasses(t, "js/program.mjs"));

test("the types of version 1 compile", (t) => {
  const flags =
    "--strict --noEmit --allowJs --checkJs --skipLibCheck --module nodenext --lib es2022";
  const types = ["--types", "node", "--typeRoots", inRepository("web/node_modules/@types")];
  const tsc = inRepository("web/node_modules/.bin/tsc");
  assertPasses(t, tsc, ...flags.split(" "), ...types, "js/program.mjs", "js/types.mts");
});
