// The other ways into the package.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

import { install } from "carom/p5";

const require = createRequire(import.meta.url);
assert.equal(typeof install, "function");
assert.equal(require("carom/package.json").name, "carom");
assert.equal(require("carom/scene.schema.json").type, "object");
assert.match(require.resolve("carom/carom.js"), /dist.carom\.js$/);
