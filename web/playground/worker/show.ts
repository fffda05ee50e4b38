import { toWorld } from "../../src/draw/hand.js";
import { fitView, groundOf, Painter, viewOf } from "../../src/draw/painter.js";
import { clamp, css } from "../../src/draw/palette.js";
import { History } from "./history.js";
import { Run, type Action, type Sample } from "./run.js";

/** The most seconds that a frame makes up for, as after a hidden tab. */
const CATCH_UP = 0.25;
/** In milliseconds. A scene that needs more for a frame's steps runs slow, and still answers. */
const STEPPING_IN_A_FRAME = 40;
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
  #painter: Painter;
  readonly #history: History;
  readonly #samples: Sample[] = [];
  /** In steps. It is also how far through the last one to draw. */
  #owed = 1;
  #transform = new DOMMatrix();

  constructor(text: string) {
    this.#run = Run.of(text);
    this.#history = new History(this.#run);
    this.#painter = new Painter(this.run.world);
    this.#painter.observe();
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
    this.#run = this.#history.recall(step, this.#run);
    this.#painter = new Painter(this.run.world);
    this.#painter.observe();
  }

  /** A gesture is in pixels of the last picture. */
  act(action: Action, running: boolean): void {
    const mapped = "pointer" in action ? toWorld(action, this.#transform) : action;
    if (!mapped) return;
    // The picture sends a "drop" whenever it loses the focus, which is no reason to forget a future.
    if (mapped.type === "drop" && this.#history.isRewound) return;
    this.#history.resume(this.run);
    this.run.act(mapped, running);
  }

  step(): void {
    const { world } = this.run;
    this.#history.resume(this.run);
    // A moment is sampled as it is left, since the user may change it until then.
    if (world.steps % Math.ceil(world.rate / MOST_SAMPLES_A_SECOND) === 0) {
      this.#samples.push(this.run.sample);
    }
    this.run.step();
    this.#history.note(this.run);
    this.#painter.observe();
  }

  /** Lets real time pass. Returns the share of it that there was time to simulate. */
  play(seconds: number): number {
    const { rate } = this.run.world;
    const deadline = performance.now() + STEPPING_IN_A_FRAME;
    this.#owed += Math.min(seconds, CATCH_UP) * rate;
    for (; this.#owed > 1 && performance.now() < deadline; this.#owed--) this.step();
    const dropped = Math.max(this.#owed - 1, 0) / rate + Math.max(seconds - CATCH_UP, 0);
    this.#owed = Math.min(this.#owed, 1);
    return seconds > 0 ? Math.max(1 - dropped / seconds, 0) : 1;
  }

  /** Shows the last step itself, so that a paused picture agrees with the numbers. */
  settle(): void {
    this.#owed = 1;
  }

  /** Those of the past since the last call, and that of the present. */
  takeSamples(): { past: Sample[]; present: Sample } {
    return { past: this.#samples.splice(0), present: this.run.sample };
  }

  /** The largest size within `room` that has the shape of the scene's view. */
  fit(room: Size): Size {
    const view = viewOf(this.run.world);
    const scale = Math.min(room.width / view.width, room.height / view.height);
    const pixels = (length: number) => Math.max(1, Math.round(length * scale));
    return { width: pixels(view.width), height: pixels(view.height), density: room.density };
  }

  paint(size: Size, ringed?: number): ImageBitmap {
    const { width, height } = size;
    const density = clamp(width / USUAL_WIDTH, FINEST_PEN * size.density, size.density);
    const { world, hand } = this.run;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    const ground = groundOf(world);
    context.resetTransform();
    context.fillStyle = css(ground);
    context.fillRect(0, 0, width, height);
    // Half a pixel over each edge, or rounding would leave a sliver of the bounds in view.
    this.#transform = new DOMMatrix()
      .translate(-0.5, -0.5)
      .multiply(fitView(world, width + 1, height + 1));
    context.setTransform(this.#transform);
    const held = hand.bodies.filter(({ exists }) => exists);
    const joint = world.joints.find(({ number }) => number === ringed);
    this.#painter.draw(context, density, this.#owed, { bodies: held, joint });
    return canvas.transferToImageBitmap();
  }
}
