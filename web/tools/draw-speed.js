// Prints the processor time that a sketch takes to draw a gas, with world.draw() and with circle().
import { fileURLToPath } from "node:url";

import { launchChromium } from "../tests/browser/chromium.js";

const FRAMES = 15;
const WAYS = {
  "world.draw()": "world.draw()",
  "circle()":
    "for (const { position, radius } of world.bodies) circle(position.x, position.y, 2 * radius)",
};

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const browser = await launchChromium();
const page = await browser.newPage();
await page.route("**", (route) => route.abort());
for (const path of ["node_modules/p5/lib/p5.min.js", "dist/carom.js"]) {
  await page.addScriptTag({ path });
}
await page.evaluate("window.setup = () => createCanvas(800, 600).hide(); void new p5()");
await page.waitForFunction("window.width === 800");

const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });

async function threadMilliseconds() {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

async function medianFrame(code) {
  // Reading a pixel makes the canvas finish.
  await page.evaluate(
    `void (window.frame = () => { background(30); ${code}; drawingContext.getImageData(0, 0, 1, 1); })`,
  );
  const times = [];
  while (times.length < FRAMES) {
    await page.evaluate("world.step()");
    const start = await threadMilliseconds();
    await session.send("Runtime.evaluate", { expression: "frame()" });
    times.push((await threadMilliseconds()) - start);
  }
  return Number(times.sort((a, b) => a - b)[(FRAMES - 1) / 2].toFixed(1));
}

const rows = [];
for (const count of process.argv[2]?.split(",").map(Number) ?? [200, 2000, 20_000]) {
  const radius = Math.sqrt((0.2 * 800 * 600) / count / Math.PI); // They cover a fifth of the canvas.
  const scene = JSON.stringify({ scatter: [{ count, radius, speed: 60 }] });
  for (const density of [1, 2]) {
    await page.evaluate(
      `pixelDensity(${density}); noStroke(); void (world = createWorld(${scene}))`,
    );
    const row = { count, density };
    for (const [name, code] of Object.entries(WAYS)) row[name] = await medianFrame(code);
    rows.push(row);
  }
}
console.log(`Milliseconds a frame, as the median of ${FRAMES}:`);
console.table(rows);
await browser.close();
