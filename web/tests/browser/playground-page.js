// How tests work the playground.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { newPage, origin } from "./harness.js";

export const ONE_BALL = '{ bodies: [{ name: "ball", position: [200, 300], radius: 60 }] }';
/** The playground starts paused for those who prefer little motion. */
export const PAUSED = { reducedMotion: "reduce" };

export const address = (fragment = "") => `${origin}/dist/site/index.html#${fragment}`;
export const linkTo = (text) => address(`scene=${deflateSync(text).toString("base64url")}`);

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const editor = (page) => page.getByRole("textbox", { name: "The scene's text" });
export const waitForText = (page, selector, hasText) =>
  page.locator(selector, { hasText }).waitFor();
export const waitForCount = (page, text) =>
  page.waitForFunction((text) => document.querySelector("#census").textContent === text, text);
export const secondsRun = async (page) => parseFloat(await page.locator("#time").textContent());
export const waitForSeconds = (page, seconds) =>
  page.waitForFunction(
    (least) => parseFloat(document.querySelector("#time").textContent) >= least,
    seconds,
  );

/** A page in a new profile, on a scene of the gallery that has one body. */
export async function pausedSpring(t, options) {
  const page = await newPage(t, { ...PAUSED, ...options });
  await page.goto(address("spring"));
  await waitForCount(page, "1 body");
  return page;
}

export async function type(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export const openTables = (page) =>
  page.locator("details:has(#tables)").evaluate((menu) => (menu.open = true));

export async function download(page, name) {
  await openTables(page);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, name).press("Enter"),
  ]);
  await page.keyboard.press("Escape");
  return readFileSync(await file.path(), "utf8");
}

/** From the units of an 800 × 600 scene to the page's. */
export async function onStage(page, x, y) {
  const box = await page.locator("#stage").boundingBox();
  return [box.x + (box.width * x) / 800, box.y + (box.height * y) / 600];
}
