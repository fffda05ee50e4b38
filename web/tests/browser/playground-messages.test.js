// The playground tells what is wrong, and only while it is.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, screenshot } from "./harness.js";
import {
  address,
  button,
  linkTo,
  ONE_BALL,
  openTables,
  PAUSED,
  pausedSpring,
  type,
  waitForCount,
  waitForText,
} from "./playground-page.js";

const MISTAKEN = "{\n  gravty: [0, 1],\n}";
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

const notice = (page) => page.locator("#notice");

async function assertOnScreen(page, locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `from ${y} to ${y + height}`);
}

test("a reload with a mistake runs an earlier version, and says so on a phone's screen", async (t) => {
  const page = await pausedSpring(t, PHONE);
  await type(page, "{ scatter: [{ count: 3 }] }");
  await waitForCount(page, "3 bodies");
  await type(page, MISTAKEN);
  await waitForText(page, "#mistake", "Line 2");
  await page.evaluate(() => scrollTo(0, 0));
  await assertOnScreen(page, page.locator("#mistake"));

  await page.reload();
  await waitForCount(page, "3 bodies");
  await waitForText(page, "[role=alert]", /earlier version. Line 2: gravty/);
  await assertOnScreen(page, notice(page));
  await screenshot(page, "playground-phone-mistake");

  const newTab = await page.context().newPage();
  await newTab.goto(address("spring"));
  await waitForText(newTab, "[role=alert]", "Line 2: gravty");
  await waitForCount(newTab, "1 body");
  await type(newTab, ONE_BALL);
  await notice(newTab).waitFor({ state: "hidden" });
});

test("a link with a mistake says why nothing runs, and no notice outlasts the mending", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(MISTAKEN));
  await waitForText(page, "[role=alert]", "it cannot run. Line 2: gravty");
  await waitForText(page, "#state", "until its mistake is mended");
  await screenshot(page, "playground-cannot-run");
  await openTables(page);
  await button(page, "Energy CSV").click();
  await waitForText(page, "[role=alert]", "There is no table to save");

  await type(page, ONE_BALL);
  await waitForCount(page, "1 body");
  assert.ok(await notice(page).isHidden());
  await page.locator("#state").waitFor({ state: "hidden" });
});

test("Share tells of a mistake, while there is one", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  await type(page, MISTAKEN);
  await button(page, "Share").click();
  await waitForText(page, "dialog", /The text has a mistake.*Line 2: gravty/);
  await screenshot(page, "playground-share");
  await button(page, "Close").click();

  await type(page, "{ scatter: [{ count: 3 }] }");
  await waitForCount(page, "3 bodies");
  await button(page, "Share").click();
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), /mistake/);
});

test("a duplicated tab runs, and one whose page died waits", async (t) => {
  const page = await pausedSpring(t);
  // As a duplicate does, it starts with a copy of the session's storage.
  const [twin] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await waitForCount(twin, "1 body");
  assert.ok(await notice(twin).isHidden());
  await twin.reload();
  await waitForCount(twin, "1 body");

  // A page that crashes cannot note that it is leaving.
  await twin.evaluate(() => {
    Storage.prototype.setItem = () => {};
  });
  await twin.reload();
  await waitForText(twin, "[role=alert]", "The page stopped last time");
  await button(twin, "Restart").click();
  await waitForCount(twin, "1 body");
  assert.ok(await notice(twin).isHidden());
});
