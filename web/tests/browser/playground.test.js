import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { newPage, screenshot, touchScreen, web } from "./harness.js";
import {
  address,
  button,
  download,
  editor,
  linkTo,
  ONE_BALL,
  onStage,
  PAUSED,
  secondsRun,
  type,
  waitForCount,
  waitForSeconds,
  waitForText,
} from "./playground-page.js";

/** Half a second from now, by the table of the run, the last body is within a pixel or so of there. */
async function assertComesTo(page, x, y) {
  await waitForSeconds(page, (await secondsRun(page)) + 0.5);
  const row = (await download(page, "Bodies CSV")).trim().split("\n").at(-1);
  const [, , foundX, foundY] = row.split(",");
  assert.ok(Math.hypot(foundX - x, foundY - y) < 3, row);
}

test("the gallery has every scene, which runs, pauses, steps and restarts", async (t) => {
  const page = await newPage(t, { viewport: { width: 1360, height: 800 } });
  await page.goto(address());
  const listed = await page.getByRole("radio").evaluateAll((all) => all.map(({ value }) => value));
  for (const file of readdirSync(join(web, "../scenes"))) {
    assert.ok(listed.includes(file.replace(".json5", "")), file);
  }
  await waitForCount(page, "15 bodies");
  await page.getByRole("radio", { name: "Spring", exact: true }).check();
  await waitForCount(page, "1 body");
  await waitForText(page, "#legend div:visible", "lost to drag");
  await waitForSeconds(page, 1);
  await screenshot(page, "playground");

  await button(page, "Pause").click();
  await button(page, "Restart").click();
  await waitForText(page, "#time", /^0.00 s/);
  await button(page, "Step").click({ clickCount: 3 });
  await waitForText(page, "#time", /^0.05 s/);
  await button(page, "Play").click();
  await waitForSeconds(page, 0.2);
});

test("a mistake is marked on its line, and edits outlast a switch and a reload", async (t) => {
  const page = await newPage(t);
  await page.goto(address("spring"));
  await waitForCount(page, "1 body");
  await type(page, '{\n  scatter: [{ count: 3 }],\n  title: "🎱🎱", gravty: [0, 1],\n}');
  await waitForText(page, "#mistake", /^Line 3: gravty: unknown key; did you mean "gravity"/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "gravty");
  await waitForSeconds(page, (await secondsRun(page)) + 0.1); // The last good scene goes on.
  await screenshot(page, "playground-mistake");

  await page.locator("#mistake").click();
  await page.keyboard.type("gravity");
  await waitForCount(page, "3 bodies");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });

  await page.getByRole("radio", { name: "Billiards", exact: true }).check();
  await waitForCount(page, "15 bodies");
  await page.reload();
  await page.getByRole("radio", { name: "Spring edited" }).check();
  await waitForCount(page, "3 bodies");
  await button(page, "Revert").click();
  await waitForCount(page, "1 body");
  await page.keyboard.press("ControlOrMeta+z");
  await waitForCount(page, "3 bodies");
});

test("a link holds the scene, whose text stays text, from a file too", async (t) => {
  const title = "<img src=x onerror=alert(1)> ünï 🎱";
  const scene = `{ title: "${title}", scatter: [{ count: 7 }] }`;
  const author = await newPage(t, PAUSED);
  await author.goto(pathToFileURL(join(web, "dist/site/index.html")).href);
  await waitForCount(author, "15 bodies");
  await type(author, scene);
  await button(author, "Share").click();
  const link = await author.getByRole("textbox", { name: "The link holds" }).inputValue();

  const page = await newPage(t, PAUSED);
  await page.goto(address(new URL(link).hash.slice(1)));
  await waitForCount(page, "7 bodies");
  assert.equal(await editor(page).textContent(), scene);
  await page.getByRole("radio", { name: title, checked: true }).waitFor();
  await type(page, '{ "<img src=x>": 1 }');
  await waitForText(page, "#mistake", "<img src=x>");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a bad link says what is wrong with it, and leaves the page working", async (t) => {
  const page = await newPage(t, PAUSED);
  const link = linkTo(ONE_BALL);
  const flipped = link.slice(0, -20) + (link.at(-20) === "A" ? "B" : "A") + link.slice(-19);
  for (const [bad, message] of [
    [link.slice(0, -8), "This link is damaged"],
    [address("billards"), "no scene called “billards”"],
    [flipped, "This link is damaged"],
    [linkTo(" ".repeat(5e6)), "at most 1 MB"],
    [address("scene=%%"), "This link is damaged"],
  ]) {
    await page.goto(bad);
    await waitForText(page, "[role=alert]", message);
    await waitForCount(page, "15 bodies");
  }
});

test("a scene that is far too heavy can be left, and waits after a crash", async (t) => {
  const page = await newPage(t);
  const heavy =
    "{ size: [1e4, 1e4], gravity: [0, 980], cloths: [{ columns: 700, rows: 700, spacing: 10, pinned: 'top' }] }";
  await page.goto(linkTo(heavy));
  await waitForText(page, "#state", /Still working|Running slower/);
  await type(page, ONE_BALL);
  await waitForCount(page, "1 body");

  await page.addInitScript(() => sessionStorage.setItem("carom:showing", "yes"));
  await page.reload();
  await waitForText(page, "[role=alert]", "this scene waits");
  assert.equal(await page.locator("#census").textContent(), "");
  await button(page, "Restart").click();
  await waitForCount(page, "1 body");
});

test("the mouse drags a body, and the table shows it", async (t) => {
  const page = await newPage(t);
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  await page.mouse.move(...(await onStage(page, 200, 300)));
  await page.mouse.down();
  await page.mouse.move(...(await onStage(page, 500, 200)));
  await assertComesTo(page, 500, 200);
});

test("the mouse drags a plank by its end", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo('{ bodies: [{ name: "ball", position: [200, 300], size: [300, 30] }] }'));
  await waitForCount(page, "1 body");
  await page.mouse.move(...(await onStage(page, 340, 300)));
  await page.mouse.down();
  await page.mouse.move(...(await onStage(page, 640, 200)));
  await screenshot(page, "playground-plank");
  await page.mouse.up();
  await button(page, "Play").click();
  await assertComesTo(page, 500, 200);
});

test("on a phone it fits the screen, and a finger drags", async (t) => {
  const viewport = { width: 360, height: 740 };
  const page = await newPage(t, { viewport, isMobile: true, hasTouch: true, deviceScaleFactor: 3 });
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  const finger = await touchScreen(page);
  await finger.press(await onStage(page, 200, 300));
  await finger.move(await onStage(page, 500, 200));
  await waitForText(page, "#legend div:visible", "added");
  await screenshot(page, "playground-phone", { scale: "css" });
  await assertComesTo(page, 500, 200);
});

test("the keyboard reaches everything, leaves the editor, and moves a body", async (t) => {
  const page = await newPage(t);
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  const stops = [];
  while (stops.length < 15) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => document.activeElement.id || document.activeElement.tagName),
    );
  }
  const expected =
    "A share INPUT stage play step restart rewind SUMMARY save-picture print remove DIV subject SUMMARY";
  assert.equal(stops.join(" "), expected);

  await page.locator("#stage").focus();
  for (const key of ["Space", "Enter", "ArrowRight", "ArrowRight", "ArrowUp", "Escape", "Space"]) {
    await page.keyboard.press(key);
  }
  await assertComesTo(page, 232, 284);

  await page.getByRole("radio", { checked: true }).press("ArrowDown");
  await waitForCount(page, "15 bodies");
});
