import { Hand } from "../draw/hand.js";
import { Painter } from "../draw/painter.js";
import { fitView, rightWayUp } from "../draw/view.js";
import { CaromError, refuse } from "../errors.js";
import { World, type Body, type BodyDef } from "../index.js";
import { isObject, toNumber } from "../values.js";
import type { Draggable } from "./dragging.js";
import { glyphsOf, type Glyph, type Typesetter } from "./lettering.js";
import { noteShowing } from "./showings.js";

/** A sketch, or a `p5.Graphics`. */
export interface Layer {
  width: number;
  drawingContext?: unknown;
}

/** The little of a p5.js sketch that a world needs. @internal */
export interface Sketch extends Layer, Typesetter {
  height: number;
  frameCount: number;
  _setupDone: boolean;
  _inUserDraw?: boolean;
  isLooping(): boolean;
  applyMatrix(...matrix: number[]): void;
}

/** What each letter of a text is made from. Its shape and its place come from the font. */
export type LetterDef = Omit<BodyDef, (typeof FROM_THE_FONT)[number]>;

const FROM_THE_FONT = ["position", "path"] as const;

/** A world that belongs to a sketch. */
export interface SketchWorld extends World {
  /** Whether the mouse and fingers can drag and throw bodies, or which ones. It starts as true. */
  draggable: boolean | ((body: Body) => boolean);
  /**
   * Draws everything but the background, under the present transform, on the canvas or else on
   * `layer`. A `blend` of 1 draws each body at its `position`, and not between two steps.
   */
  draw(layer?: Layer | null, blend?: number): void;
  /** Scales and translates the sketch so that the world's view fills the canvas, with y as it says. */
  applyView(): void;
  /**
   * Adds a body for each letter, where `text(text, x, y)` would draw it with the present `textFont`,
   * `textSize`, `textAlign` and `textLeading`. The font must be from `loadFont`.
   */
  addText(text: string | number, x: number, y: number, def?: LetterDef): Body[];
  copy(): SketchWorld;
}

/** In seconds. */
const USUAL_FRAME = 1 / 60;

/** Nothing for WEBGL. */
function context2d({ drawingContext }: Layer): CanvasRenderingContext2D | undefined {
  const context = drawingContext as Partial<CanvasRenderingContext2D> | undefined;
  return context?.getTransform && (context as CanvasRenderingContext2D);
}

/** Adds all of them, or throws and leaves none. */
function addLetters(world: World, glyphs: Glyph[], def: LetterDef): Body[] {
  if (!isObject(def)) refuse("definition", "an object {...}", def);
  for (const key of FROM_THE_FONT) {
    if (key in def) throw new CaromError(key, "comes from the font; leave it out");
  }
  const letters: Body[] = [];
  try {
    for (const glyph of glyphs) {
      const name = def.name && `${def.name}${letters.length}`;
      letters.push(world.addBody({ ...def, ...glyph, name }));
    }
    return letters;
  } catch (error) {
    for (const letter of letters) letter.remove();
    throw error;
  }
}

/** @internal */
export function attach(plain: World, sketch: Sketch): SketchWorld {
  const world = plain as SketchWorld;
  const base = World.prototype;
  const painter = new Painter(world);
  const hand = new Hand(world);

  let advancedIn = -Infinity; // A frame.
  let warned = 0;
  let isObserved = false;
  let keepsTime = false;
  let slowUpdates = 0; // In a row.
  let paintedUntil = -Infinity; // A frame.
  let draggable: SketchWorld["draggable"] = true;
  const target: Draggable = {
    hand,
    ruler: painter.ruler,
    frame: () => sketch.frameCount,
    isWilling: () => draggable !== false,
    isRunning: () => sketch.isLooping() && sketch.frameCount - advancedIn <= 1,
    isPainted: () => sketch.frameCount <= paintedUntil,
  };

  // A sketch that draws the bodies itself never says under which transform, so this one stands in.
  const guessShowing = () => {
    const context = context2d(sketch);
    if (!context || target.isPainted()) return;
    noteShowing(target, context.canvas, context.getTransform(), true);
  };
  const advance = () => {
    if (advancedIn !== sketch.frameCount) {
      guessShowing();
      for (const warning of world.sceneWarnings.slice(warned)) {
        console.warn(`Carom: ${warning}`);
        warned++;
      }
    }
    advancedIn = sketch.frameCount;
  };

  hand.mayTake = (body) => typeof draggable !== "function" || draggable(body);
  World.pushesOf(world).occasion = () => (sketch._inUserDraw ? "frame" : "event");

  Object.defineProperty(world, "draggable", {
    enumerable: true,
    get: () => draggable,
    set: (value: SketchWorld["draggable"]) => {
      if (typeof value !== "boolean" && typeof value !== "function") {
        refuse("draggable", "true, false or a function of a body", value);
      }
      draggable = value;
    },
  });

  const around = <T>(step: () => T): T => {
    advance();
    // The start is only known now, since setup adds to the world.
    if (!isObserved) painter.observe();
    isObserved = true;
    hand.pull();
    const result = step();
    painter.observe();
    return result;
  };
  world.step = () => {
    around(() => {
      base.step.call(world);
    });
  };
  world.stepUntil = (condition) => around(() => base.stepUntil.call(world, condition));

  world.update = (seconds) => {
    if (seconds !== 0) advance();
    const rate = world.rate * world.speed;
    // Half a step puts the frames of a 60 Hz screen midway between steps. Otherwise the least
    // jitter would give one frame no step and the next two.
    if (!keepsTime) seconds ??= 0.5 / rate;
    keepsTime = true;
    // Steps that take longer than they last can never catch up. Trying would only cost frames.
    if (slowUpdates > 1) seconds ??= Math.max(USUAL_FRAME, 1 / rate);
    const start = performance.now();
    const steps = base.update.call(world, seconds);
    const slow = steps > 0 && performance.now() - start > (1000 * steps) / rate;
    slowUpdates = slow ? slowUpdates + 1 : 0;
    return steps;
  };

  world.draw = (layer, blend = world.blend) => {
    layer ??= sketch;
    const context = context2d(layer);
    if (!context) {
      throw new Error(
        "world.draw: needs a 2D canvas. With WEBGL, give it a layer from createGraphics, " +
          "or draw the bodies yourself",
      );
    }
    const transform = rightWayUp(world, context.getTransform());
    painter.draw(context, transform, context.canvas.width / layer.width, blend);
    // A layer may be laid down long after it was painted.
    paintedUntil = context === sketch.drawingContext ? sketch.frameCount + 1 : Infinity;
    noteShowing(target, context.canvas, transform);
  };

  world.applyView = () => {
    const { a, b, c, d, e, f } = fitView(world, sketch.width, sketch.height);
    sketch.applyMatrix(a, b, c, d, e, f);
    guessShowing();
  };

  world.addText = (text: unknown, x, y, def = {}) => {
    if (typeof text !== "string" && typeof text !== "number") refuse("text", "a text", text);
    const at = { x: toNumber("x", x), y: toNumber("y", y) };
    return addLetters(world, glyphsOf(sketch, String(text), at), def);
  };

  world.copy = () => {
    const copy = attach(base.copy.call(world), sketch);
    copy.draggable = world.draggable;
    // No pointer would ever let go of the copy's bodies.
    const held = hand.bodies.filter((body) => body.exists).map((body) => body.number);
    for (const body of copy.grabbed) if (held.includes(body.number)) body.release();
    return copy;
  };

  return world;
}
