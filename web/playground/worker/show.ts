import { toWorld } from "../../src/draw/hand.js";
import { groundOf, Painter, type Marked } from "../../src/draw/painter.js";
import { clamp, css } from "../../src/draw/palette.js";
import type { Ruler } from "../../src/draw/ruler.js";
import type { Stopwatch } from "../../src/draw/stopwatch.js";
import { fitView, shownOf } from "../../src/draw/view.js";
import { Curves, type CurveData, type Formulas } from "./curves.js";
import { History } from "./history.js";
import { lookOf, type Look } from "./lesson.js";
import { Run, type Action, type Sample } from "./run.js";

/** The most seconds that a frame makes up for, as after a hidden tab. */
const CATCH_UP = 0.25;
/** In milliseconds. A scene that needs more for a frame's steps runs slow, and still answers. */
const STEPPING_IN_A_FRAME = 40;
/** The same, for repeating the past of a new plot. */
const REPEATING_IN_A_FRAME = 20;
const MOST_SAMPLES_A_SECOND = 120;
/** In CSS pixels. Marks and text shrink in a narrower picture, to no less than this share. */
const USUAL_WIDTH = 640;
const FINEST_PEN = 0.75;

/** In pixels, of which a CSS pixel is `density`. */
export interface Size {
  width: number;
  height: number;
  density: number;
}

const canvas = new OffscreenCanvas(1, 1);

/** A run in real time, with its pictures and the samples for its plot. */
export class Show {
  #run: Run;
  readonly #painter: Painter;
  readonly #history: History;
  readonly #samples: Sample[] = [];
  /** By the JSON of their formulas: the scene's plots, and the last that the user typed. */
  readonly #curves = new Map<string, Curves>();
  #typed = "";
  /** Steps for each second of playing. */
  readonly #rate: number;
  /** In steps. It is also how far through the last one to draw. */
  #owed = 1;
  #transform = new DOMMatrix();

  constructor(text: string, ruler?: Ruler) {
    this.#run = Run.of(text);
    this.#rate = this.run.world.rate * this.run.world.playingSpeed();
    this.#history = new History(this.#run);
    this.#painter = new Painter(this.run.world, ruler);
    this.#painter.observe();
    for (const { x, y, theory } of this.run.world.plots) {
      const formulas = { x, y: [...y], theory: [...theory] };
      this.#curves.set(JSON.stringify(formulas), new Curves(formulas, this.run.world));
    }
  }

  get ruler(): Ruler {
    return this.#painter.ruler;
  }

  get stopwatch(): Stopwatch {
    return this.#painter.stopwatch;
  }

  get run(): Run {
    return this.#run;
  }

  /** The last step that `seek` can go to. */
  get end(): number {
    return this.#history.end;
  }

  /** Goes back to a step, or forward again. What came after it is kept until the run goes on. */
  seek(step: number): void {
    const look = lookOf(this.run.world);
    this.#run = this.#history.recall(step, this.#run);
    this.restyle(look);
    this.#painter.turnTo(this.run.world);
  }

  restyle(look: Look): void {
    Object.assign(this.run.world, look);
  }

  /** A gesture is in pixels of the last picture. */
  act(action: Action, running: boolean): void {
    const mapped = "pointer" in action ? toWorld(action, this.#transform) : action;
    if (!mapped || ("pointer" in mapped && this.#painter.ruler.follow(mapped))) return;
    // The picture sends a "drop" whenever it loses the focus, which is no reason to forget a future.
    if (mapped.type === "drop" && this.#history.isRewound) return;
    this.#history.resume(this.run);
    this.run.act(mapped, running);
  }

  step(): void {
    const { world } = this.run;
    this.#history.resume(this.run);
    // A moment is sampled as it is left, since the user may change it until then.
    if (world.steps % Math.ceil(this.#rate / MOST_SAMPLES_A_SECOND) === 0) {
      this.#samples.push(this.run.sample);
    }
    for (const curves of this.#curves.values()) curves.observe(this.run);
    this.run.step();
    this.#history.note(this.run);
    this.#painter.observe();
  }

  /**
   * Lets real time pass, but not beyond the scene's end. Returns the share of it that there was time
   * to simulate, and whether it came to that end.
   */
  play(seconds: number): { pace: number; ended: boolean } {
    const rate = this.#rate;
    const deadline = performance.now() + STEPPING_IN_A_FRAME;
    this.#owed += Math.min(seconds, CATCH_UP) * rate;
    for (; this.#owed > 1 && performance.now() < deadline; this.#owed--) {
      this.step();
      if (!this.run.isAtEnd) continue;
      this.settle();
      return { pace: 1, ended: true };
    }
    const dropped = Math.max(this.#owed - 1, 0) / rate + Math.max(seconds - CATCH_UP, 0);
    this.#owed = Math.min(this.#owed, 1);
    return { pace: seconds > 0 ? Math.max(1 - dropped / seconds, 0) : 1, ended: false };
  }

  /** Shows the last step itself, so that a paused picture agrees with the numbers. */
  settle(): void {
    this.#owed = 1;
  }

  /** Those of the past since the last call, and that of the present. */
  takeSamples(): { past: Sample[]; present: Sample } {
    return { past: this.#samples.splice(0), present: this.run.sample };
  }

  curves(formulas: Formulas): CurveData {
    const key = JSON.stringify(formulas);
    let curves = this.#curves.get(key);
    if (!curves) {
      this.#curves.delete(this.#typed);
      this.#curves.set((this.#typed = key), (curves = new Curves(formulas, this.run.world)));
    }
    return curves.data(this.run, performance.now() + REPEATING_IN_A_FRAME);
  }

  /** The largest size within `room` that has the shape of the scene's view. */
  fit(room: Size): Size {
    const view = shownOf(this.run.world);
    const scale = Math.min(room.width / view.width, room.height / view.height);
    const pixels = (length: number) => Math.max(1, Math.round(length * scale));
    return { width: pixels(view.width), height: pixels(view.height), density: room.density };
  }

  /** The picture that pointers then act on. */
  paint(size: Size, ringed?: number): ImageBitmap {
    const { world, hand } = this.run;
    this.#transform = this.#transformFor(size);
    const bodies = hand.bodies.filter(({ exists }) => exists);
    return this.#paint(size, {
      bodies,
      joint: world.joints.find(({ number }) => number === ringed),
    });
  }

  /** One to keep. For paper it is light, whatever the scene's theme and background. */
  picture(size: Size, isForPaper: boolean): ImageBitmap {
    const look = lookOf(this.run.world);
    if (isForPaper) this.restyle({ ...look, theme: "light", background: null });
    const picture = this.#paint(size, {});
    this.restyle(look);
    return picture;
  }

  /** With no overlays or keys, and for the last time. */
  thumbnail(size: Size): ImageBitmap {
    this.run.world.overlays = { title: false };
    this.#painter.hasKeys = false;
    return this.#paint(size, {});
  }

  /** Half a pixel over each edge, or rounding would leave a sliver of the bounds in view. */
  #transformFor({ width, height }: Size): DOMMatrix {
    return new DOMMatrix()
      .translate(-0.5, -0.5)
      .multiply(fitView(this.run.world, width + 1, height + 1));
  }

  #paint(size: Size, marked: Marked): ImageBitmap {
    const { width, height } = size;
    const density = clamp(width / USUAL_WIDTH, FINEST_PEN * size.density, size.density);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.fillStyle = css(groundOf(this.run.world));
    context.fillRect(0, 0, width, height);
    this.#painter.draw(context, this.#transformFor(size), density, this.#owed, marked);
    return canvas.transferToImageBitmap();
  }
}
