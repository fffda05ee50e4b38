// Builds dist/site, a folder of static files: the playground, and the examples with their scripts.
// With --serve PORT, it then serves that on loopback.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { parse } from "@humanwhocodes/momoa";
import { build, context } from "esbuild";

// esbuild took note of the folder as it was imported, so it must be told of this one.
const absWorkingDir = fileURLToPath(new URL("..", import.meta.url));
process.chdir(absWorkingDir);

const { values: flags } = parseArgs({ options: { serve: { type: "string" } } });
const site = "dist/site";
/** The playground opens on it. */
const FIRST_SCENE = "billiards";

/** The playground runs the package as it was built, which has the engine in it. */
const builtPackage = {
  name: "built package",
  setup(bundler) {
    bundler.onResolve({ filter: /\/src\/index\.js$/ }, () => ({
      path: resolve("dist/esm/index.js"),
    }));
  },
};

function asksQuestion(text) {
  const { members } = parse(text, { mode: "json5" }).body;
  return members.some(({ name }) => (name.name ?? name.value) === "question");
}

/** Each with its section. The first stands alone with the starter, and then come the lessons. */
function readScenes() {
  const files = readdirSync("../scenes").filter((file) => file.endsWith(".json5"));
  const names = [
    ...new Set([FIRST_SCENE, ...files.map((file) => basename(file, ".json5")).sort()]),
  ];
  const scenes = names.map((name) => [name, readFileSync(`../scenes/${name}.json5`, "utf8")]);
  // The command's starter tells how to open it in the window, which is no use here.
  const starter = readFileSync("../app/starter.json5", "utf8").replace(
    /^(\/\/.*\n)+/,
    "// A scene to start from. Time is in seconds; length and mass are in any unit. y points down.\n",
  );
  const [first, ...rest] = scenes;
  const sections = {
    Start: [first, ["my-scene", starter]],
    Lessons: rest.filter(([, text]) => asksQuestion(text)),
    "More scenes": rest.filter(([, text]) => !asksQuestion(text)),
  };
  return Object.entries(sections).flatMap(([section, its]) => its.map((one) => [...one, section]));
}

async function buildPlayground() {
  const script = {
    absWorkingDir,
    bundle: true,
    target: "es2022",
    minify: true,
    plugins: [builtPackage],
  };
  const worker = await build({
    ...script,
    entryPoints: ["playground/worker/main.ts"],
    write: false,
  });
  await build({
    ...script,
    entryPoints: ["playground/main.ts"],
    outfile: `${site}/playground.js`,
    banner: { js: "/*! Carom and CodeMirror (MIT), and Momoa (Apache 2.0): see licenses/ */" },
    define: {
      WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
      SCENES: JSON.stringify(readScenes()),
    },
  });
  for (const file of ["index.html", "style.css", "icon.svg"]) {
    cpSync(`playground/${file}`, `${site}/${file}`);
  }
}

function copyExamples() {
  cpSync("examples", `${site}/examples`, { recursive: true });
  // The examples use version 1, because p5.js 2 asks another host for its translations.
  cpSync("node_modules/p5-1/lib/p5.min.js", `${site}/examples/p5.min.js`);
  for (const file of ["carom.js", "font.js"]) cpSync(`dist/${file}`, `${site}/examples/${file}`);
  for (const entry of readdirSync("examples", { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const page = `examples/${entry.name}/index.html`;
    const html = readFileSync(page, "utf8").replace(/"\.\.\/\.\.\/[^"]*\//g, '"../');
    writeFileSync(`${site}/${page}`, html);
  }
}

async function serve(port) {
  const server = await context({ absWorkingDir });
  const address = await server.serve({ servedir: site, host: "127.0.0.1", port });
  console.log(`The playground is at http://127.0.0.1:${address.port}/`);
}

rmSync(site, { recursive: true, force: true });
await buildPlayground();
copyExamples();
cpSync("../LICENSE", `${site}/licenses/carom.txt`);
cpSync("node_modules/@codemirror/view/LICENSE", `${site}/licenses/codemirror.txt`);
// Momoa's package has no copy of its licence, so this is that of a sister package.
cpSync("node_modules/@humanwhocodes/retry/LICENSE", `${site}/licenses/momoa.txt`);
cpSync("node_modules/p5-1/license.txt", `${site}/licenses/p5.txt`);
cpSync("node_modules/@fontsource/lilita-one/LICENSE", `${site}/licenses/lilita-one.txt`);

if (flags.serve !== undefined) {
  await serve(Number(flags.serve)).catch((error) => {
    console.error(`Cannot serve on port ${flags.serve}: ${error.message}`);
    process.exit(1);
  });
}
