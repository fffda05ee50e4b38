// The p5.js add-on. It gives every sketch `createWorld`, and holds `setup` back until that works.
import { ready, World, type Scene, type SceneOptions } from "../index.js";
import { attach, type Sketch, type SketchWorld } from "./sketch-world.js";

export type { Layer, SketchWorld } from "./sketch-world.js";

/** What the add-on gives a sketch. */
export interface Addon {
  /** From an object, whose `size` is the canvas's unless it has one, or from a scene's text. */
  createWorld(scene?: Scene | string, options?: SceneOptions): SketchWorld;
}

/** The `p5` class, of either version. */
interface P5 {
  prototype: Partial<Addon> & { registerMethod(name: "init", hook: (this: Sketch1) => void): void };
  registerAddon?(
    addon: (p5: unknown, prototype: unknown, hooks: { presetup?(): unknown }) => void,
  ): void;
}

interface Sketch1 {
  _isGlobal: boolean;
  preload?: (() => void) | undefined;
  _incrementPreload(): void;
  _decrementPreload(): void;
}

function createWorld(this: Sketch, scene: Scene | string = {}, options?: SceneOptions) {
  if (!this.drawingContext) throw new Error("createWorld: call it in setup, after createCanvas");
  // Whatever is neither text nor a plain scene is the engine's to refuse.
  const isObject = Object.prototype.toString.call(scene) === "[object Object]";
  const { size = [this.width, this.height] } = isObject ? (scene as Scene) : {};
  return attach(new World(isObject ? { ...(scene as Scene), size } : scene, options), this);
}

/** p5.js 1 waits only for what is loaded in a `preload`, so this puts one around the sketch's. */
function waitInPreload(this: Sketch1): void {
  const sketch = this._isGlobal ? (globalThis as unknown as Sketch1) : this;
  const { preload } = sketch;
  sketch.preload = () => {
    sketch._incrementPreload();
    void ready().then(() => {
      sketch._decrementPreload();
    });
    preload?.call(sketch);
  };
}

/** Adds Carom to an imported `p5`, before its first sketch. A global `p5` gets it by itself. */
export function install(p5Class: { prototype: object }): void {
  const p5 = p5Class as P5;
  if (p5.prototype.createWorld) return;
  p5.prototype.createWorld = createWorld;
  if (p5.registerAddon) {
    p5.registerAddon((_p5, _prototype, hooks) => {
      hooks.presetup = ready;
    });
  } else {
    p5.prototype.registerMethod("init", waitInPreload);
  }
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
  addEventListener("p5Ready", installInGlobal);
}
