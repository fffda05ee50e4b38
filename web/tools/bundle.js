// Turns src/ and the engine's WebAssembly into dist/.
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

// esbuild took note of the folder as it was imported, so it must be told of this one.
const absWorkingDir = fileURLToPath(new URL("..", import.meta.url));
process.chdir(absWorkingDir);

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

const common = {
  absWorkingDir,
  bundle: true,
  target: "es2022",
  alias: { "carom.wasm": process.env.CAROM_WASM ?? "../build/web/carom.wasm" },
  loader: { ".wasm": "binary" },
  logLevel: "warning",
  banner: { js: `/*! Carom ${version}, under the MIT licence */` },
};

for (const folder of ["dist/esm", "dist/types"]) rmSync(folder, { recursive: true, force: true });

// The entry points share one chunk, and so one engine.
await build({
  ...common,
  entryPoints: ["src/index.ts", "src/p5/index.ts"],
  format: "esm",
  splitting: true,
  outdir: "dist/esm",
});

await build({
  ...common,
  entryPoints: ["src/script.ts"],
  format: "iife",
  globalName: "Carom",
  minify: true,
  outfile: "dist/carom.js",
});

copyFileSync("../LICENSE", "dist/LICENSE");
copyFileSync("../schema/scene.schema.json", "dist/scene.schema.json");
