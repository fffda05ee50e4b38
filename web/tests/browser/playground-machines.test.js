// The playground's rewinding, and its plots and table of joints.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, screenshot } from "./harness.js";
import {
  button,
  download,
  linkTo,
  onStage,
  PAUSED,
  secondsRun,
  waitForCount,
  waitForSeconds,
  waitForText,
} from "./playground-page.js";

/** An arm that turns at 2 radians a second, and a ball that bounces about. */
const MILL = `{
  bodies: [
    { name: "arm", position: [600, 300], size: [200, 20] },
    { name: "ball", position: [200, 300], radius: 60, velocity: [0, 1] },
  ],
  hinges: [{ name: "=<b>axle", to: "arm", motor: { speed: 2 } }],
}`;

async function rewindTo(page, seconds) {
  await page.getByRole("slider", { name: "Rewind" }).fill(`${60 * seconds}`);
  await waitForText(page, "#time", new RegExp(`^${seconds.toFixed(2)} s`));
}

test("a joint's angle can be plotted and saved, under its own name", async (t) => {
  const page = await newPage(t, { ...PAUSED, viewport: { width: 1200, height: 800 } });
  await page.goto(linkTo(MILL));
  await waitForCount(page, "2 bodies");
  await page.getByRole("combobox").selectOption("=<b>axle: angle");
  await button(page, "Play").click();
  await waitForSeconds(page, 2);
  await rewindTo(page, 1.5);
  await waitForText(page, "#legend", /^angle3$/);
  await screenshot(page, "playground-joint");

  const [header, ...rows] = (await download(page, "Joints CSV")).trim().split("\n");
  const last = Object.fromEntries(header.split(",").map((key, i) => [key, rows[90].split(",")[i]]));
  assert.deepEqual([rows.length, last.time, last.joint], [91, "1.5", "'=<b>axle"]);
  assert.ok(Math.abs(last.angle - 3) < 0.01);
});

test("rewinding repeats a drag, and playing on from within it lets go", async (t) => {
  const page = await newPage(t);
  await page.goto(linkTo(MILL));
  await waitForSeconds(page, 1.2);
  await page.mouse.move(...(await onStage(page, 200, 300)));
  await page.mouse.down();
  await page.mouse.move(...(await onStage(page, 300, 200)), { steps: 5 });
  const held = Math.ceil(await secondsRun(page)) + 1;
  await waitForSeconds(page, held + 0.2);
  await page.mouse.up();
  await waitForSeconds(page, held + 2.2);

  await rewindTo(page, held + 2);
  const whole = await download(page, "Bodies CSV");
  await rewindTo(page, 0.5);
  await rewindTo(page, held);
  const part = await download(page, "Bodies CSV");
  assert.ok(whole.startsWith(part) && part.length < whole.length);
  await rewindTo(page, held + 2);
  assert.equal(await download(page, "Bodies CSV"), whole);

  await rewindTo(page, held);
  await button(page, "Step").click();
  await page.locator(`#rewind[max="${60 * held + 1}"]`).waitFor();
  // Only a ball that is no longer held can be taken again.
  await page.mouse.move(...(await onStage(page, 300, 200)));
  await page.mouse.down();
  await page.mouse.move(...(await onStage(page, 100, 200)));
  await page.mouse.up();
  await button(page, "Step").click();
  await page.locator(`#rewind[max="${60 * held + 2}"]`).waitFor();
  const x = (await download(page, "Bodies CSV")).trim().split("\n").at(-1).split(",")[2];
  assert.ok(Math.abs(x - 100) < 10, x);
});
