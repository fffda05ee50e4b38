// The p5.js add-on. It gives every sketch `createWorld`, and holds `setup` back until that works.
import { World, type Scene, type SceneOptions, type WithFormulas } from "../index.js";
import { followImages, type Renderer } from "./showings.js";
import { attach, type Sketch, type SketchWorld } from "./sketch-world.js";
import { countCanvases, hasOwnCanvas, holdSetupBack, type Startable } from "./startup.js";

export type { Layer, LetterDef, SketchWorld } from "./sketch-world.js";

/** What the add-on gives a sketch. */
export interface Addon {
  /** From an object, whose `size` is the canvas's unless it has one, or from a scene's text. */
  createWorld(scene?: WithFormulas<Scene> | string, options?: SceneOptions): SketchWorld;
}

type P5 = Startable & { prototype: Partial<Addon>; Renderer2D: { prototype: Renderer } };

function canvasSize(sketch: Sketch): number[] {
  if (hasOwnCanvas(sketch)) return [sketch.width, sketch.height];
  throw new Error("createWorld: call it after createCanvas, or give the scene a size");
}

function createWorld(
  this: Sketch,
  scene: WithFormulas<Scene> | string = {},
  options?: SceneOptions,
) {
  if (!this.drawingContext) throw new Error("createWorld: call it in setup, after createCanvas");
  // Whatever is neither text nor a plain scene is the engine's to refuse.
  if (Object.prototype.toString.call(scene) === "[object Object]") {
    const { size = canvasSize(this) } = scene as Scene;
    scene = { ...(scene as Scene), size };
  }
  return attach(new World(scene, options), this);
}

/** Adds Carom to an imported `p5`, before its first sketch. A global `p5` gets it by itself. */
export function install(p5Class: { prototype: object }): void {
  const p5 = p5Class as P5;
  if (p5.prototype.createWorld) return;
  p5.prototype.createWorld = createWorld;
  holdSetupBack(p5);
  countCanvases(p5);
  followImages(p5.Renderer2D.prototype);
}

function installInGlobal(): void {
  // An element with the id "p5" is a global of that name too.
  const { p5 } = globalThis as { p5?: unknown };
  if (typeof p5 === "function") install(p5);
}

installInGlobal();
if (typeof document === "object") {
  // p5.js may come later. A script's load event is before the next script, which may make a sketch.
  document.addEventListener("load", installInGlobal, true);
  // An inline script has no such event.
  document.addEventListener("DOMContentLoaded", installInGlobal);
  addEventListener("p5Ready", installInGlobal);
}
