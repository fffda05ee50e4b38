// Every public name can be looked up in the manual.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import ts from "typescript";

import { inRepository, readText } from "./helpers.js";
import { page } from "./pages.js";

const groupsOf = (text, pattern) => Array.from(text.matchAll(pattern), ([, group]) => group);

/** Those of `names` that none of the pages has as code. */
function lacking(names, ...paths) {
  const code = paths
    .map(page)
    .flatMap(({ prose, blocks }) => [
      ...groupsOf(prose, /`(.*?)`/g),
      ...blocks.map((block) => block.code),
    ]);
  const words = new Set(code.join(" ").match(/\w+/g));
  return [...new Set(names)].filter((name) => !words.has(name));
}

const headers = readdirSync(inRepository("include/carom"))
  .map((name) => readText(`include/carom/${name}`))
  .join("")
  .replace(/\/\/[^\n]*|^ private:.*?^\};/gms, "");

test("C++: every type, function and constant", () => {
  const names = [
    /^ *(?:struct|class|enum class|using) ([A-Z]\w*)/gm,
    /[\w>] (?!operator|bool)([a-z_]+)\(/g,
    /\b(k[A-Z]\w*)/g,
  ].flatMap((pattern) => groupsOf(headers, pattern));
  assert.ok(names.length > 250);
  assert.deepEqual(lacking(names, "docs/library.md", "docs/limits.md"), []);
});

test("C++: every struct's fields, in the order that initialisers need", () => {
  const { prose } = page("docs/library.md");
  const standsFor = (word) => new RegExp(`\\*${word}\\* stands for ([^.]*)`, "i").exec(prose)[1];
  const structs = [...headers.matchAll(/^struct (\w+) \{\n(.*?)^\};/gms)];
  assert.ok(structs.length > 30);

  for (const [, struct, text] of structs) {
    if (["Id", "Ray", "ClockDef"].includes(struct)) continue; // These are told in sentences.
    const row = new RegExp(`^\\|[^|]*\`${struct}\`[^|]*\\|([^|]*)`, "m").exec(prose)?.[1] ?? "";
    const listed = row.replace(/\*(\w+)\*/g, (_, word) => standsFor(word));
    const fields = groupsOf(text, /^ {2}[\w:<>]+ (\w+)(?:\{.*\}| = .*);/gm);
    assert.deepEqual(groupsOf(listed, /`(\w+)`/g), fields, struct);
  }
});

test("JavaScript: every export, and every member of a class", () => {
  const entries = ["index", "p5/index"].map((name) => inRepository(`web/dist/types/${name}.d.ts`));
  const program = ts.createProgram(entries, { types: [], lib: ["lib.es2022.d.ts"] });
  const checker = program.getTypeChecker();
  const exported = entries.flatMap((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
  );
  // The other classes have the keys of their definitions.
  const members = exported
    .filter(({ name }) => ["SketchWorld", "Body", "Link", "Joint", "LiveVector"].includes(name))
    .flatMap((symbol) => checker.getDeclaredTypeOfSymbol(symbol).getProperties());
  const names = [...exported, ...members]
    .map(({ name }) => name)
    .filter((name) => /^[a-z]/i.test(name));
  assert.ok(names.length > 200);
  assert.deepEqual(lacking(names, "docs/javascript.md", "docs/p5.md"), []);
});
