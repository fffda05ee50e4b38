// Turns src/ and the engine's WebAssembly into dist/.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

// For the examples. A page that is opened as a file may load scripts, but not fonts.
const font = readFileSync(
  "node_modules/@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff",
);
writeFileSync(
  "dist/font.js",
  `/*! Lilita One, under the SIL Open Font License */\nconst FONT = "data:font/woff;base64,${font.toString("base64")}";\n`,
);

copyFileSync("../LICENSE", "dist/LICENSE");
copyFileSync("../schema/scene.schema.json", "dist/scene.schema.json");
