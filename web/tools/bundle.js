// Turns src/ and the engine's WebAssembly into dist/.
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const wasm = readFileSync(process.env.CAROM_WASM ?? "../build/web/carom.wasm");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

const common = {
  bundle: true,
  target: "es2022",
  logLevel: "warning",
  define: { PACKED_ENGINE: JSON.stringify(deflateSync(wasm, { level: 9 }).toString("base64")) },
  banner: { js: `/*! Carom ${version}, under the MIT licence */` },
};

for (const folder of ["dist/esm", "dist/types"]) rmSync(folder, { recursive: true, force: true });

// The entry points share one chunk, and so one engine.
await build({
  ...common,
  entryPoints: ["src/index.ts", "src/p5/index.ts"].filter(existsSync),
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
