// The playground's sliders and switches edit a scene's text.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { ready, World } from "carom";
import { build } from "esbuild";

import { inRepository, readText } from "./helpers.js";

await ready();
const entryPoints = [inRepository("web/playground/edits.ts")];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
const edits = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const edited = (edit) => (text, path, value) => {
  const { from, to, insert } = edit(text, path.split("."), value);
  return text.slice(0, from) + insert + text.slice(to);
};
const [set, reset] = [edited(edits.setKey), edited(edits.resetKey)];

test("only the value changes, whatever surrounds it", () => {
  const text = (m, M) => `// {value: 1}
    { title: "🎱 m: {value: 2}", 'Parameters': {
      M: { min: 0, Value: ${M} }, /* , */ m: { "value" : ${m} /* kg */, max: "2 * M" } } }`;
  assert.equal(set(text('"1/2"', 3), "parameters.m.value", 0.25), text(0.25, 3));
  assert.equal(set(text(1, "+3."), "parameters.M.value", "30 deg"), text(1, '"30 deg"'));
});

test("a key comes and goes without breaking what is beside it", () => {
  for (const [text, expected] of [
    ["{ a: 1, // why\n  theme: 'light', b: 2 }", "{ a: 1, // why\n  b: 2 }"],
    ["{ a: 1, theme: 'light' }", '{ a: 1, theme: "dark" }'],
    ["{ a: 1 }", "{ a: 1 }"],
  ]) {
    assert.equal(reset(text, "theme", "dark"), expected);
  }
  const commented = (grid) => `{ overlays: {${grid} /* mine */ }, }`;
  assert.equal(reset(commented(" grid: true,"), "overlays.grid", false), commented(""));
  assert.equal(new World(set("{}", "overlays.grid", true)).overlays.grid, true);
  assert.throws(() => set("{ a: ", "theme", "light"));
});

test("in every shipped scene, a switch takes effect, and switching back leaves no trace", () => {
  for (const file of readdirSync(inRepository("scenes"))) {
    const text = readText(`scenes/${file}`);
    const { overlays, hash } = new World(text);
    const name = Object.keys(overlays).findLast((each) => each !== "title" && !overlays[each]);
    const switched = set(text, `overlays.${name}`, true);
    const world = new World(switched);
    assert.deepEqual([{ ...world.overlays }, world.hash], [{ ...overlays, [name]: true }, hash]);
    assert.equal(reset(switched, `overlays.${name}`, false), text, file);
  }
});
