// The playground's tables and legend.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { newPage, screenshot, web } from "./harness.js";
import {
  button,
  download,
  linkTo,
  ONE_BALL,
  onStage,
  openTables,
  PAUSED,
  waitForCount,
  waitForText,
} from "./playground-page.js";

/** A unit mass in unit gravity, whose potential is its height over the floor at y = 600. */
const hanging = (rate) =>
  `{ rate: ${rate}, gravity: [0, 1], bodies: [{ position: [200, 300], radius: 60, mass: 1 }] }`;

async function rowsOf(page, name) {
  const [header, ...lines] = (await download(page, name)).trim().split("\n");
  const columns = header.split(",");
  return lines.map((line) =>
    Object.fromEntries(line.split(",").map((cell, i) => [columns[i], Number(cell)])),
  );
}

const waitForLegend = (page, name, value) =>
  waitForText(page, "#legend div:visible", new RegExp(`^${name}${value}$`));

/** Lifts the body by 4 × 16 with the keys, which unlike a pointer are exact. */
async function raise(page) {
  await page.locator("#stage").press("Enter");
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Escape");
}

const assertNear = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-9, `${found}`);

test("the tables are those of the command, byte for byte", async (t) => {
  const names = ["=1+1", " @é", 'a,"b"', "", "3", "＝1"];
  const bodies = names.map((name, i) => ({
    name,
    position: [50 + 100 * i, 500],
    velocity: [-0, i],
  }));
  const scene = JSON.stringify({ units: "SI", gravity: [0, 9e4], restitution: 0.5, bodies });
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(scene));
  await waitForCount(page, "6 bodies");
  await button(page, "Step").click({ clickCount: 6 });
  await waitForText(page, "#time", "0.10 s");

  const cwd = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "scene.json5"), scene);
  const flags = [
    "--seconds 0.1 --out bodies.csv --plot energy energy.csv",
    "--table momenta.csv --collisions collisions.csv",
  ].flatMap((words) => words.split(" "));
  execFileSync(join(web, "../build/carom"), ["run", "scene.json5", ...flags], { cwd });
  const table = await download(page, "Bodies CSV");
  for (const cell of [",'=1+1,", ",'＝1,", ",3,", ",3-unnamed,"]) {
    assert.ok(table.includes(`\n0${cell}`), cell);
  }
  assert.equal(table, readFileSync(join(cwd, "bodies.csv"), "utf8"));
  for (const name of ["Energy", "Momenta", "Collisions"]) {
    const native = readFileSync(join(cwd, `${name.toLowerCase()}.csv`), "utf8");
    assert.ok(native.split("\n").length > 6, name);
    assert.equal(await download(page, `${name} CSV`), native);
  }
});

test("after a paused drag, the legend and the tables hold the new place", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(hanging(50)));
  await waitForLegend(page, "total", 300);
  await button(page, "Step").click();
  await waitForText(page, "#time", "0.02 s");
  await raise(page);
  await waitForLegend(page, "total", 364);
  await waitForLegend(page, "added", 64);

  const ledger = await rowsOf(page, "Energy CSV");
  assert.equal(ledger.length, 2);
  assertNear(ledger[0].total, 300);
  assertNear(ledger[1].total, 364);
  assertNear(ledger[1].added, 64);
  assertNear((await rowsOf(page, "Bodies CSV")).at(-1).y, 236 + 0.02 ** 2 / 2);
});

test("the mouse's paused drag against a spring is in the ledger, at time 0 and later", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(
    linkTo(`{
      gravity: [0, 10],
      bodies: [{ name: "bob", position: [200, 300], radius: 60, mass: 1 }],
      springs: [{ from: [200, 100], to: "bob", stiffness: 1, damping: 0 }],
    }`),
  );
  await waitForCount(page, "1 body");
  for (const [from, to, time] of [
    [[200, 300], [500, 400], "0.02 s"],
    [[500, 400], [300, 200], "0.03 s"],
  ]) {
    await page.mouse.move(...(await onStage(page, ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await onStage(page, ...to)));
    await page.mouse.up();
    await button(page, "Step").click();
    await waitForText(page, "#time", time);
  }
  await screenshot(page, "playground-dragged");

  const [start, moved] = await rowsOf(page, "Bodies CSV");
  assert.ok(Math.hypot(start.x - 500, start.y - 400) < 3, JSON.stringify(start));
  assert.ok(Math.hypot(moved.x - 300, moved.y - 200) < 3, JSON.stringify(moved));
  const ledger = await rowsOf(page, "Energy CSV");
  assert.ok(ledger[1].added < -1e4);
  for (const { total, added, error } of ledger) assertNear(total - added - error, ledger[0].total);
});

test("a drag at time 0 moves the start, so the ledger adds up", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(hanging(50)));
  await waitForLegend(page, "total", 300);
  await raise(page);
  await waitForLegend(page, "total", 364);
  await button(page, "Step").click();
  await waitForText(page, "#time", "0.02 s");

  const ledger = await rowsOf(page, "Energy CSV");
  assert.equal(ledger.length, 2);
  for (const { total, added, error } of ledger) {
    assertNear(total, 364);
    assertNear(added, 0);
    assertNear(error, 0);
  }
  assert.equal((await rowsOf(page, "Bodies CSV"))[0].y, 236);
});

test("the clock and the legend show each step of a high rate", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(hanging(1000)));
  await waitForCount(page, "1 body");
  for (const [time, kinetic] of [
    ["0.001 s", "5×10⁻⁷"],
    ["0.002 s", "2×10⁻⁶"],
  ]) {
    await button(page, "Step").click();
    await waitForText(page, "#time", time);
    await waitForLegend(page, "kinetic", kinetic);
  }
});

test("a double click saves a table, once", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  await openTables(page);
  const saved = [];
  page.on("download", (file) => saved.push(file.suggestedFilename()));
  await Promise.all([page.waitForEvent("download"), button(page, "Bodies CSV").dblclick()]);
  await download(page, "Energy CSV");
  assert.deepEqual(saved, ["scene-bodies.csv", "scene-energy.csv"]);
});

test("a second press cancels a table, and says so", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo(ONE_BALL));
  await waitForCount(page, "1 body");
  await openTables(page);
  await button(page, "Bodies CSV").evaluate((control) => {
    control.click();
    control.click();
  });
  await waitForText(page, "[role=alert]", "nothing was saved");
  await download(page, "Bodies CSV");
  assert.ok(await page.locator("#notice").isHidden());
});
