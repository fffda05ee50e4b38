import { BACKGROUND, PAPER } from "../src/draw/palette.js";
import { watchPointers } from "../src/draw/pointers.js";
import { Engine, Stopped } from "./engine.js";
import { watchKeys } from "./keys.js";
import { showMeasurements } from "./lesson.js";
import { button, counted, element, messageOf, setText } from "./page.js";
import { Plot } from "./plot.js";
import type { Lesson, Look } from "./worker/lesson.js";
import type { Action, Script } from "./worker/run.js";
import type { FrameRequest, Service } from "./worker/service.js";
import type { Size } from "./worker/show.js";

// In seconds that the worker has owed an answer.
/** A new scene waits this long for the old one, and then stops it. */
const PATIENCE = 0.5;
const NOTICEABLE_DELAY = 1.5;

/** Of true speed, over about the last second. Below it, the page says that the scene runs slow. */
const SLOW = 0.8;
/** Beyond this many pixels a point, nobody sees a difference but in the frame rate. */
const MOST_DENSITY = 2;

/** The running scene: its picture, its buttons and its plot. */
export class Player {
  readonly plot = new Plot(() => (this.#stale = true));
  title = "";

  readonly #engine = new Engine();
  readonly #screen = element("screen", HTMLElement);
  readonly #canvas = element("stage", HTMLCanvasElement);
  readonly #slider = element("rewind", HTMLInputElement);

  /** Whether the worker has a world. */
  #loaded = false;
  /** How many loads have begun, and how many have not ended. */
  #loads = 0;
  #loading = 0;
  /** Loads up to this one were for a scene that has been left. */
  #cleared = 0;
  #playing = true;
  /** Whether the scene's end paused it, and not the user. The next run then plays. */
  #ranOut = false;
  /** What the next frame has to do. */
  #seek: number | undefined;
  #steps = 0;
  #actions: FrameRequest["actions"] = [];
  #presses: FrameRequest["stopwatch"] = [];
  #look: Look | undefined;
  #stale = true;
  /** In milliseconds, while playing. */
  #lastFrame: number | undefined;
  #pace = 1;
  #remark = "";

  constructor() {
    const act = (action: Action) => {
      if (this.#loaded) this.#actions.push({ action, running: this.#playing });
      return true;
    };
    const toggle = () => {
      this.#play(!this.#playing);
    };
    watchPointers(this.#canvas, act);
    watchKeys(this.#canvas, act, toggle);
    button("play").onclick = toggle;
    button("step").onclick = () => {
      this.#play(false);
      this.#steps++;
    };
    for (const press of ["toggle", "reset"] as const) {
      button(`stopwatch-${press}`).onclick = () => {
        this.#presses.push(press);
        this.#stale = true;
      };
    }
    this.#slider.oninput = () => {
      this.#play(false);
      this.#seek = this.#slider.valueAsNumber;
    };
    new ResizeObserver(() => (this.#stale = true)).observe(this.#screen);
    document.addEventListener("visibilitychange", () => (this.#lastFrame = undefined));
    this.#play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#tick(0);
  }

  /** Forgets the scene, so that it does not go on beside another's mistake. */
  clear(): void {
    this.#cleared = this.#loads;
    this.#loaded = false;
    this.#remark = "";
    this.plot.clear();
    this.#canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    for (const id of ["time", "census", "ending"]) setText(id, "");
    this.#slider.max = "0";
  }

  /** Starts a scene, unless it has a mistake. Returns nothing if it fails, or is overtaken. */
  async load(text: string): Promise<ReturnType<Service["load"]> | undefined> {
    const turn = ++this.#loads;
    this.#look = undefined; // The text has it.
    this.#loading++;
    try {
      await this.#makeWay();
      if (turn !== this.#loads) return undefined;
      const outcome = await this.#engine.call("load", text, this.#loaded);
      if (turn <= this.#cleared) return undefined;
      if ("title" in outcome) this.#begin(outcome);
      else if (!this.#loaded) this.#remark = "The scene cannot run until its mistake is mended.";
      return turn === this.#loads ? outcome : undefined;
    } catch (error) {
      this.#fail(error);
      return undefined;
    } finally {
      this.#loading--;
    }
  }

  /** The run so far. */
  async script(): Promise<Script | undefined> {
    return this.#loaded ? this.#engine.call("script") : undefined;
  }

  /** The run goes on in another look. */
  restyle(look: Look): void {
    this.#look = look;
    this.#stale = true;
  }

  /** Of the present moment, as large as fits in `room`. */
  async picture(room: Size, isForPaper: boolean): Promise<ImageBitmap> {
    if (!this.#loaded) throw new Error("no scene is running");
    this.#stale = true; // Pointers must find the ruler where the screen has it.
    return this.#engine.call("picture", room, isForPaper);
  }

  get #isSeeking(): boolean {
    return this.#seek !== undefined;
  }

  async #makeWay(): Promise<void> {
    while (this.#engine.busy && this.#engine.delay < PATIENCE) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    if (!this.#engine.busy) return;
    this.#engine.stop();
    this.#loaded = false;
  }

  #begin(lesson: Lesson): void {
    if (this.#ranOut) this.#play(true);
    this.title = lesson.title;
    this.#loaded = this.#stale = true;
    this.#seek = undefined;
    this.#steps = 0;
    this.#actions = [];
    this.#presses = [];
    this.#lastFrame = undefined;
    this.#pace = 1;
    this.#remark = "";
    this.plot.begin(lesson);
  }

  #fail(error: unknown): void {
    if (error instanceof Stopped) return;
    this.#loaded = false;
    this.#remark = `The scene stopped: ${messageOf(error)}`;
  }

  #play(playing: boolean): void {
    this.#playing = playing;
    this.#ranOut = false;
    this.#stale = true;
    this.#lastFrame = undefined;
    setText("play", playing ? "Pause" : "Play");
  }

  readonly #tick = (now: number): void => {
    requestAnimationFrame(this.#tick);
    const waiting = this.#engine.delay > NOTICEABLE_DELAY;
    setText(
      "state",
      waiting ? "Still working. Edit the scene or pick another to stop." : this.#remark,
    );

    const due = this.#playing || this.#stale || this.#steps > 0 || this.#actions.length > 0;
    if (!due || !this.#loaded || this.#loading > 0 || this.#engine.busy) return;
    this.#frame(now).catch((error: unknown) => {
      this.#fail(error);
    });
  };

  async #frame(now: number): Promise<void> {
    const seconds = this.#playing ? (now - (this.#lastFrame ?? now)) / 1000 : undefined;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const [width, height] = [this.#screen.clientWidth, this.#screen.clientHeight].map((length) =>
      Math.max(1, Math.round(length * density)),
    );
    const request = {
      seconds,
      seek: this.#seek,
      joint: this.plot.joint,
      formulas: this.plot.formulas,
      look: this.#look,
      stopwatch: this.#presses.splice(0),
      steps: this.#steps,
      actions: this.#actions.splice(0),
    };
    this.#seek = this.#look = undefined;
    this.#lastFrame = now;
    this.#steps = 0;
    this.#stale = false;

    const frame = await this.#engine.call("frame", { ...request, width, height, density });
    if (!this.#loaded) return;
    if (frame.ended) {
      this.#play(false);
      this.#ranOut = true;
    }
    if (frame.curves?.isBehind) this.#stale = true;
    this.#display(frame.picture, density);
    this.#showNumbers(frame);

    this.#pace += (frame.pace - this.#pace) * Math.min(seconds ?? 1, 0.2);
    const slow = this.#playing && this.#pace < SLOW;
    const warning = frame.warnings.at(-1)?.message ?? "";
    this.#remark = slow ? "Running slower than true speed" : warning;
  }

  #showNumbers(frame: ReturnType<Service["frame"]>): void {
    const { past, present, curves, theme, clock, stopwatch } = frame;
    this.plot.add(past, present, curves, theme === "light" ? PAPER : BACKGROUND);
    showMeasurements(frame.measurements);
    setText("time", clock);
    // If the slider has been moved again meanwhile, it is left where it is.
    if (!this.#isSeeking) {
      Object.assign(this.#slider, { max: frame.end, value: frame.step, ariaValueText: clock });
    }
    setText("census", counted(frame.bodyCount, "body", "bodies"));
    setText("ending", frame.isAtEnd ? "End of the run" : "");
    element("stopwatch", HTMLElement).hidden = !stopwatch;
    setText("stopwatch-toggle", stopwatch?.isRunning ? "Stop" : "Start");
  }

  #display(picture: ImageBitmap, density: number): void {
    const canvas = this.#canvas;
    const { width, height } = picture;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.style.width = `${width / density}px`;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  }
}
