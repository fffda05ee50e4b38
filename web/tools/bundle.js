// Turns src/ and the engine's WebAssembly into dist/.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { build } from "esbuild";

// esbuild took note of the folder as it was imported, so it must be told of this one.
const absWorkingDir = fileURLToPath(new URL("..", import.meta.url));
process.chdir(absWorkingDir);

// The other modules lie beside this one.
const wasm = process.env.CAROM_WASM ?? "../build/web/carom.wasm";
const read = (suffix) => readFileSync(wasm.replace(/\.wasm$/, `${suffix}.wasm`));
const literal = (bytes) => JSON.stringify(Buffer.from(bytes).toString("base64"));
const deflate = (bytes) => deflateSync(bytes, { level: 9 });

const instantiate = (suffix, imports) =>
  new WebAssembly.Instance(new WebAssembly.Module(read(suffix)), imports).exports;

/** Runs native/packing/pack.cpp, and makes sure that unpack.cpp undoes it. */
function pack(bytes) {
  const delivered = [];
  const copy = (at, size) => Buffer.from(packer.memory.buffer.slice(at, at + size));
  const host = {
    deliver: (at, size) => delivered.push(copy(at, size)),
    refuse: (at, size) => assert.fail(`The packer needs a module with ${copy(at, size)}`),
  };
  const packer = instantiate("_pack", { host, env: { emscripten_notify_memory_growth() {} } });
  packer._initialize();
  const input = packer.input(bytes.length);
  new Uint8Array(packer.memory.buffer).set(bytes, input);
  packer.run();
  const [module, packed] = delivered;

  const unpacker = instantiate("_unpack");
  new Uint8Array(unpacker.memory.buffer).set(packed, unpacker.input());
  const unpacked = new Uint8Array(unpacker.memory.buffer, unpacker.output(), unpacker.run());
  assert.ok(module.equals(unpacked), "The unpacker builds another module than the packer");
  assert.ok(WebAssembly.validate(module), "The packer has broken the module");
  return packed;
}

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

const common = {
  absWorkingDir,
  bundle: true,
  target: "es2022",
  logLevel: "warning",
  banner: { js: `/*! Carom ${version}, under the MIT licence */` },
};

for (const folder of ["dist/esm", "dist/types"]) rmSync(folder, { recursive: true, force: true });

// The entry points share one chunk, and so one engine.
await build({
  ...common,
  entryPoints: ["src/index.ts", "src/p5/index.ts"].filter(existsSync),
  define: { PACKED_ENGINE: literal(deflate(read(""))), UNPACKER: '""' },
  format: "esm",
  splitting: true,
  outdir: "dist/esm",
});

// The base64 comes last, as arguments. Amid the code, it would spoil gzip's statistics for both.
const payload = [pack(read("_small")), deflate(read("_unpack"))].map(literal);
await build({
  ...common,
  entryPoints: ["src/script.ts"],
  banner: { js: `${common.banner.js}\nvar Carom = ((PACKED_ENGINE, UNPACKER) => {` },
  footer: { js: `return Carom;\n})(${payload.join()});` },
  format: "iife",
  globalName: "Carom",
  minify: true,
  outfile: "dist/carom.js",
});

copyFileSync("../LICENSE", "dist/LICENSE");
copyFileSync("../schema/scene.schema.json", "dist/scene.schema.json");
