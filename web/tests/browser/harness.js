// Chromium, and a server on loopback for it to visit.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { context as bundler } from "esbuild";

import { launchChromium } from "./chromium.js";

export const web = fileURLToPath(new URL("../..", import.meta.url));

export const P5 = {
  1: "node_modules/p5-1/lib/p5.min.js",
  2: "node_modules/p5/lib/p5.min.js",
  "1.4.0": "node_modules/p5-1.4.0/lib/p5.min.js",
  "1.9.4": "node_modules/p5-1.9.4/lib/p5.min.js",
  "1.11.1": "node_modules/p5-1.11.1/lib/p5.min.js",
};

/** In milliseconds. Tests wait for conditions, so only a failure takes this long. */
const TIMEOUT = 60_000;

let browser, server;
export let origin;

before(async () => {
  server = await bundler({});
  const { port } = await server.serve({ servedir: web, host: "127.0.0.1", port: 0 });
  origin = `http://127.0.0.1:${port}`;
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  await server?.dispose();
});

/**
 * A page in a new profile. Requests for other hosts are aborted, and fail the test as it ends. So
 * does any uncaught error, or error on the console.
 */
export async function newPage(t, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 900, height: 700 },
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT);
  const problems = [];
  const isForeign = (url) => url.protocol !== "file:" && url.origin !== origin;
  await context.route(isForeign, (route) => {
    problems.push(`requested ${route.request().url()}`);
    return route.abort();
  });
  context.on("weberror", (event) => {
    // Whatever the test is waiting for will not come now.
    problems.push(event.error().stack);
    void context.close({ reason: event.error().message });
  });
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} at ${message.location().url}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context.newPage();
}

/** Puts beside each served page what p5.js 2 would otherwise fetch from another host. */
export function serveTranslations(page) {
  const path = join(web, "node_modules/p5/translations/en/extracted.json");
  const headers = { "access-control-allow-origin": "*" };
  return page.route(`${origin}/**/en-US.json`, (route) => route.fulfill({ path, headers }));
}

/** Opens a page that is this HTML, as if it lay in web/. */
export async function show(page, html) {
  const url = `${origin}/test.html`;
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
  const body = `${head}<body style="margin: 0">${html}`;
  await serveTranslations(page);
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(url);
}

export const scripts = (...paths) =>
  paths.map((path) => `<script src="${path}"></script>`).join("");

/** Runs a sketch in global mode, until it has drawn once. */
export async function runSketch(page, version, code) {
  await show(page, `${scripts(P5[version], "dist/carom.js")}<script>${code}</script>`);
  await page.waitForFunction(() => window.frameCount > 0);
}

/** Fingers on a touch screen. Each call gives all that are down. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, places) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  return {
    press: (...places) => send("touchStart", places),
    move: (...places) => send("touchMove", places),
    lift: () => send("touchEnd", []),
  };
}

/** Leaves a picture in build/screenshots, for people to look at. */
export async function screenshot(page, name, options) {
  const folder = join(web, "../build/screenshots");
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`), ...options });
}
