// Plays scenes and examples in Chromium, for ../gallery.cpp. Each line gives a number of frames and
// a scene's file or an example's folder. That is played in a new page, and then again. The answer
// for each time is the number of steps, and each one's seconds.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

import type * as Package from "carom";
import { chromium, type Frame } from "playwright-core";

// In the page.
declare const Carom: typeof Package;
declare const p5: {
  prototype: { registerMethod(hook: string, method: (this: Sketch) => void): void };
};
declare const timed: Promise<number[]>;
interface Sketch {
  frameRate(rate: number): void;
  randomSeed(seed: number): void;
}

const SCRIPT = readFileSync(fileURLToPath(import.meta.resolve("carom/carom.js")), "utf8");

/** In the page: makes each update last a 60 Hz frame, and times the steps of so many. */
function timeSteps(frames: number): Promise<number[]> {
  const { prototype } = Carom.World;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- Both are called on a world.
  const { step, update } = prototype;
  const seconds: number[] = [];
  return new Promise((resolve) => {
    prototype.step = function () {
      const start = performance.now();
      step.call(this);
      seconds.push((performance.now() - start) / 1000);
    };
    prototype.update = function () {
      if (frames-- > 0) return update.call(this, 1 / 60);
      window.requestAnimationFrame = () => 0;
      resolve(seconds);
      return 0;
    };
  });
}

/** In the page: makes a sketch repeat itself, paint nothing, and not wait for the screen. */
function hurrySketches(): void {
  for (const paint of [
    "fill",
    "stroke",
    "fillRect",
    "fillText",
    "drawImage",
    "putImageData",
  ] as const) {
    CanvasRenderingContext2D.prototype[paint] = () => undefined;
  }
  p5.prototype.registerMethod("init", function () {
    this.randomSeed(1);
  });
  window.requestAnimationFrame = (draw) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      draw(performance.now());
    };
    port2.postMessage(0);
    return 0;
  };
  p5.prototype.registerMethod("pre", function () {
    this.frameRate(Infinity);
  });
}

async function play(frame: Frame, path: string, frames: number): Promise<number[]> {
  const timedScript = `${SCRIPT}\nvar timed = (${String(timeSteps)})(${frames});`;
  if (path.endsWith(".json5")) {
    await frame.addScriptTag({ content: timedScript });
    await frame.evaluate(
      async ([text, count]) => {
        const world = await Carom.World.create(text);
        for (let done = 0; done <= count; done++) world.update();
      },
      [readFileSync(path, "utf8"), frames] as const,
    );
  } else {
    const body = `${timedScript} (${String(hurrySketches)})();`;
    await frame
      .page()
      .route("**/dist/carom.js", (route) =>
        route.fulfill({ body, contentType: "text/javascript; charset=utf-8" }),
      );
    await frame.goto(pathToFileURL(`${path}/index.html`).href);
  }
  return frame.evaluate(() => timed);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu"],
});
for await (const line of createInterface({ input: process.stdin })) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => {
    throw error;
  });
  const [frames, path] = [parseInt(line), line.slice(line.indexOf(" ") + 1)];
  const first = await play(page.mainFrame(), path, frames);
  // An inner frame shares the machine code that the browser has made of the module by now.
  await page.evaluate(() => {
    document.body.prepend(document.createElement("iframe"));
  });
  const again = await play(page.frames()[1], path, frames);
  await page.close();
  process.stdout.write(`${[first.length, ...first, again.length, ...again].join(" ")}\n`);
}
await browser.close();
