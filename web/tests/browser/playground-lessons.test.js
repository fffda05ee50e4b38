// A lesson in the playground: its sliders, plots, measurements, switches and worksheet.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { newPage, screenshot, web } from "./harness.js";
import {
  address,
  button,
  download,
  editor,
  linkTo,
  PAUSED,
  waitForCount,
  waitForSeconds,
  waitForText,
} from "./playground-page.js";

/** It flies for 2 v sin(theta) / g = 1 s, and lands at 8.66 m. */
const THROW = `{
  title: "A throw", y: "up", units: "SI", bounds: "open", view: [-1, -1, 12, 9],
  parameters: {
    g: 10, // No slider.
    v: { value: 10, min: 0, max: 20, step: 0.5, unit: "<m/s>", label: "<b>speed" },
    theta: { value: "30 deg", min: 0, max: "90 deg" },
  },
  gravity: [0, "-g"],
  bodies: [{ name: "ball", radius: 0.3, velocity: ["v * cos(theta)", "v * sin(theta)"] }],
  until: "t > 0 and ball.y < 0",
  plots: [{ title: "<i>Height", y: "ball.y", theory: "v * sin(theta) * t - g * t^2 / 2" }],
  measurements: [{ name: "<u>range", value: "ball.x", theory: "v^2 * sin(2 * theta) / g" }],
  question: "<img src=x> How far?",
  answer: "<s>As far as it goes.",
}`;

const DESKTOP = { viewport: { width: 1360, height: 900 } };

async function openThrow(t, options, text = THROW) {
  const page = await newPage(t, { ...DESKTOP, ...options });
  await page.goto(linkTo(text));
  await waitForCount(page, "1 body");
  return page;
}

const waitForEnd = (page, time) =>
  Promise.all([waitForText(page, "#time", time), waitForText(page, "#ending", "End of the run")]);
const measured = (page) => page.locator("#measured tr > *").allTextContents();

async function flip(page, ...names) {
  await page.getByText("Show", { exact: true }).click();
  for (const name of names) await page.getByRole("checkbox", { name, exact: true }).click();
  await page.keyboard.press("Escape");
}

/** The red, green and blue of a canvas, at shares of its width and height. */
const colorAt = (page, selector, x, y) =>
  page.locator(selector).evaluate(
    (canvas, [x, y]) => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context.drawImage(canvas, 0, 0);
      return [...context.getImageData(x * canvas.width, y * canvas.height, 1, 1).data].slice(0, 3);
    },
    [x, y],
  );

/** From the metres of the throw to the page's pixels. */
async function inView(page, x, y) {
  const box = await page.locator("#stage").boundingBox();
  return [box.x + (box.width * (x + 1)) / 12, box.y + (box.height * (8 - y)) / 9];
}

test("a lesson pauses at its end, with the measurement beside its theory, all as text", async (t) => {
  const page = await openThrow(t);
  await waitForEnd(page, "1.00 s");
  assert.deepEqual(await measured(page), ["<u>range", "8.66 m", "8.66 m", "0%"]);
  assert.equal(await page.getByRole("combobox").inputValue(), "<i>Height");
  assert.equal(await page.locator("#question").textContent(), "<img src=x> How far?");
  assert.ok(await page.locator("#answer").isHidden());
  await button(page, "Show answer").click();
  await page.getByText("<s>As far as it goes.", { exact: true }).waitFor();
  assert.equal(await page.locator("main :is(img, b, i, u, s)").count(), 0);

  await button(page, "Play").click();
  await waitForSeconds(page, 1.1);
});

test("a slider edits one value of the text, which a reload and a link keep", async (t) => {
  const page = await openThrow(t);
  await waitForEnd(page, "1.00 s");
  assert.equal(await page.locator("#sliders label").count(), 2);
  await page.getByRole("slider", { name: "<b>speed" }).fill("10");
  await page.getByRole("slider", { name: "theta" }).fill("45");
  // The end paused it, and not the user, so it plays again.
  await waitForEnd(page, "0.71 s");
  assert.deepEqual((await measured(page)).slice(1, 3), ["2.5 m", "2.5 m"]);

  await page.reload();
  await waitForText(page, "#sliders", "<b>speed5 <m/s>theta45°");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "The link holds" }).inputValue();
  const text = inflateSync(Buffer.from(link.split("#scene=")[1], "base64url")).toString();
  assert.equal(text, THROW.replace("value: 10", "value: 5").replace("30 deg", "45 deg"));
});

test("typed formulas are plotted for the run so far, and a mistake is named", async (t) => {
  const page = await openThrow(t);
  await waitForEnd(page, "1.00 s");
  await page.getByRole("combobox").selectOption("Any quantities…");
  await page.getByRole("textbox", { name: "Theory" }).fill("");
  await page.getByRole("textbox", { name: "against" }).fill("ball.x");
  await page.getByRole("textbox", { name: "Plot" }).fill("ball.vz");
  await waitForText(page, "#formula-mistake", '"ball" has no "vz"');
  await page.getByRole("textbox", { name: "Plot" }).fill("ball.vy; max(ball.vx, 0)");
  await waitForText(page, "#legend", "ball.vy−5max(ball.vx, 0)8.66");

  // The first curve is coral, and falls from the left of the plot to its right.
  const [left, right] = await page.locator("#plot").evaluate((canvas) => {
    const heightOf = (share) => {
      const { data } = canvas.getContext("2d").getImageData(share * canvas.width, 0, 1, 999);
      return data.findIndex((red, at) => at % 4 === 0 && red === 255 && data[at + 1] < 130) / 4;
    };
    return [heightOf(0.2), heightOf(0.9)];
  });
  assert.ok(left > 0 && right > left + 50, `${left}, ${right}`);

  await page.getByRole("slider", { name: "Rewind" }).fill("15");
  await waitForText(page, "#legend", "ball.vy2.5");
  assert.equal((await measured(page))[1], "2.165 m");
});

test("switches change the text and the picture, and the run goes on", async (t) => {
  const page = await openThrow(t);
  await waitForEnd(page, "1.00 s");
  await flip(page, "Light theme", "Stopwatch");
  await button(page, "Stop").waitFor();
  assert.deepEqual(await colorAt(page, "#stage", 0.5, 0.3), [255, 255, 255]);
  assert.match(await editor(page).textContent(), /overlays: { stopwatch: true },\s*theme: "light"/);
  assert.equal(await page.locator("#time").textContent(), "1.00 s");

  await button(page, "Stop").click();
  await button(page, "Start").waitFor();
  await page.getByRole("slider", { name: "Rewind" }).fill("15");
  await button(page, "Stop").waitFor();
  assert.deepEqual(await colorAt(page, "#stage", 0.5, 0.3), [255, 255, 255]);
  await button(page, "Reset").click();
  await button(page, "Start").waitFor();

  await flip(page, "Stopwatch", "Light theme");
  await page.locator("#edited").waitFor({ state: "hidden" });
});

test("with y up, the pointer and the keys move a body the way they go", async (t) => {
  const page = await openThrow(t, PAUSED);
  const place = async () => {
    await button(page, "Step").click();
    await waitForText(page, "#time", "0.02 s");
    return (await download(page, "Bodies CSV")).split("\n")[1].split(",").slice(2, 4);
  };
  await page.mouse.move(...(await inView(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await inView(page, 2, 5)));
  await page.mouse.up();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Escape"]) await page.keyboard.press(key);
  const [x, y] = await place();
  assert.ok(Math.hypot(x - 2, y - (5 + 2 * 0.02 * 12)) < 0.05, `${x}, ${y}`);
});

test("a warning is shown with its line, and a scene of atoms has a clock and a view", async (t) => {
  const page = await openThrow(
    t,
    {},
    `{ bounds: "open", rate: 1e15, duration: 2e-14, speed: 1e-13,
      bodies: [{ radius: 1e-10, velocity: [1, 0], angle: 45, color: "red" }] }`,
  );
  await waitForText(page, "#warnings", /^Line 2: bodies\[0\].angle: 45 is taken as radians/);
  await waitForEnd(page, "2.00×10⁻¹⁴ s");
  assert.deepEqual(await colorAt(page, "#stage", 0.48, 0.48), [255, 0, 0]);
});

test("the picture can be saved, and a worksheet is light and has no answer", async (t) => {
  const page = await openThrow(t);
  await waitForEnd(page, "1.00 s");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save picture").click(),
  ]);
  const png = readFileSync(await file.path());
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1600, 1200]);

  await page.evaluate(() => (window.print = () => (document.title = "printed")));
  await button(page, "Print").click();
  await page.waitForFunction(() => document.title === "printed");
  await page.emulateMedia({ media: "print" });
  const words = await page.locator("body").innerText();
  assert.match(words, /^A throw\s+<img src=x> How far\?\s+<b>speed\s+10 <m\/s>/);
  assert.doesNotMatch(words, /As far|Restart/);
  assert.deepEqual(await colorAt(page, "#worksheet-picture", 0.5, 0.3), [255, 255, 255]);
  await screenshot(page, "playground-worksheet");
});

test("the gallery's lessons are the scenes with a question, and each one opens", async (t) => {
  const folder = join(web, "../scenes");
  const lessons = readdirSync(folder)
    .filter((file) => /^\s*question:/m.test(readFileSync(join(folder, file), "utf8")))
    .map((file) => file.replace(".json5", ""));
  const page = await newPage(t, { ...PAUSED, ...DESKTOP });
  await page.goto(address());
  const listed = await page.locator("#gallery > *").evaluateAll((parts) => {
    const names = parts.map((part) => part.querySelector("input")?.value ?? part.textContent);
    return names.slice(names.indexOf("Lessons") + 1, names.indexOf("More scenes"));
  });
  assert.ok(lessons.length > 0);
  assert.deepEqual(listed, lessons.sort());
  for (const name of lessons) {
    await page.locator(`input[value="${name}"]`).check();
    await page.locator("#sliders input").first().waitFor();
    await page.locator("#legend dd").first().waitFor();
    assert.equal(await page.locator("#warnings, #state").allTextContents().then(String), ",", name);
  }
});

for (const [device, viewport] of Object.entries({
  desktop: DESKTOP.viewport,
  tablet: { width: 820, height: 1180 },
})) {
  test(`on a ${device}, a lesson with every instrument fits the width`, async (t) => {
    const page = await openThrow(t, { viewport, hasTouch: device === "tablet" });
    await flip(page, "Forces", "Velocities", "Names", "Axes", "Grid", "Ruler", "Stopwatch");
    await flip(page, "Strobe");
    for (const theme of ["dark", "light"]) {
      await waitForEnd(page, "1.00 s");
      await screenshot(page, `playground-lesson-${device}-${theme}`);
      await flip(page, "Light theme");
      await page.locator(theme === "dark" ? "#sheet.light" : "#sheet:not(.light)").waitFor();
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  });
}
