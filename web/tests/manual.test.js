// Follows the manual's links, and runs its examples as they are printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";

import { build } from "esbuild";

import { inRepository } from "./helpers.js";
import { page, pages } from "./pages.js";
import { newProject } from "./project.js";

/** As GitHub makes them. */
const anchorsOf = ({ prose }) =>
  Array.from(prose.matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  ).map((anchor, at, all) => {
    const earlier = all.slice(0, at).filter((other) => other === anchor).length;
    return earlier > 0 ? `${anchor}-${earlier}` : anchor;
  });

const linksOf = ({ path, prose }) =>
  Array.from(
    prose.matchAll(/(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)/g),
    ([, file, anchor]) => ({
      target: file ? posix.join(posix.dirname(path), file) : path,
      anchor,
    }),
  );

test("every link leads to a file, and to a heading in it", () => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(inRepository(target)) || (anchor && !anchorsOf(page(target)).includes(anchor));
  const broken = pages.flatMap((from) =>
    linksOf(from)
      .filter(isBroken)
      .map(({ target, anchor }) => `${from.path} to ${target}#${anchor}`),
  );
  assert.deepEqual(broken, []);
});

test("the README links to every page", () => {
  const linked = linksOf(page("README.md")).map(({ target }) => target);
  const unlisted = pages.filter(
    ({ path }) => !path.endsWith("README.md") && !linked.includes(path),
  );
  assert.deepEqual(
    unlisted.map(({ path }) => path),
    [],
  );
});

// The real command, but a window must get as far as asking for a display, and films are cut short.
const COMMAND = `#!/usr/bin/env bash
command=\${CAROM_COMMAND:-${inRepository("build/carom")}}
if [[ $1 == view ]]; then
  unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
  said=$(XDG_RUNTIME_DIR=$PWD "$command" "$@" 2>&1)
  [[ $said == *"no display"* ]] || { echo "$said" >&2 && exit 1; }
elif [[ $* == *.mp4* || $* == *.gif* ]] && [[ $* != *--seconds* ]]; then
  "$command" "$@" --seconds 0.1
else
  "$command" "$@"
fi`;

const withoutComments = (code) => code.replace(/ *\/\/.*/g, "");

/** Someone who works through a page from the top, in one folder. */
class Reader {
  #folder;
  #printed = "";

  constructor(folder) {
    this.#folder = folder;
    mkdirSync(join(folder, "build"));
    writeFileSync(join(folder, "build/carom"), COMMAND, { mode: 0o755 });
  }

  /** A first line such as "// drop.json5" names the file. */
  json5(code) {
    const name = /^\/\/ (\S+\.json5)\n/.exec(code)?.[1] ?? "example.json5";
    writeFileSync(join(this.#folder, name), code);
    this.sh(`carom run ${name} --seconds 1 --json`);
    assert.deepEqual(JSON.parse(this.#printed).warnings, []);
  }

  /** Lines that build or install are for the rest of CI to run. */
  sh(code) {
    for (const [script] of code.matchAll(/^scripts\/\S+/gm)) {
      assert.ok(existsSync(inRepository(script)), script);
    }
    this.#run(
      "bash",
      "-euo",
      "pipefail",
      "-c",
      code.replace(/^(scripts\/|sudo |pip |c\+\+ ).*/gm, ""),
    );
  }

  /** Some of the lines that the block before it prints. */
  output(code) {
    for (const line of code.split("\n")) {
      assert.ok(this.#printed.split("\n").includes(line), `"${line}" is not in:\n${this.#printed}`);
    }
  }

  async js(code) {
    if (code.includes("function setup")) {
      new Function(code); // It parses. browser/guide.test.js plays those of one page.
      const played = page("docs/p5.md").blocks.map((block) => withoutComments(block.code));
      assert.ok(played.includes(withoutComments(code)), "a sketch that docs/p5.md lacks");
    } else if (code.includes('from "p5"')) {
      const stdin = { contents: code, resolveDir: this.#folder };
      await build({ stdin, bundle: true, external: ["p5"], write: false });
    } else {
      if (!/\b(const|let) world\b/.test(code)) code = `const world = await World.create();${code}`;
      if (!code.includes('from "carom"')) code = `import { World } from "carom";${code}`;
      this.#run(process.execPath, "--input-type=module", "--eval", code);
    }
  }

  #run(program, ...flags) {
    const env = { ...process.env, PATH: `${this.#folder}/build:${process.env.PATH}` };
    const options = { cwd: this.#folder, env, encoding: "utf8", stdio: "pipe" };
    this.#printed = execFileSync(program, flags, options);
  }
}

// C++ is run by tests/manual, CMake by tests/install and Python by python/tests. The others are no
// programs.
const NOT_RUN_HERE = ["cpp", "cmake", "python", "html", "text", ""];

for (const { path, blocks } of pages) {
  const examples = blocks.filter(({ language }) => !NOT_RUN_HERE.includes(language));
  if (examples.length === 0) continue;
  test(`the examples of ${path} run`, async (t) => {
    const reader = new Reader(newProject(t));
    for (const { language, code, place } of examples) {
      assert.ok(language in reader, `${place}: there is no way to run ${language}`);
      await t.test(place, () => reader[language](code));
    }
  });
}
