// How a sketch starts: `setup` waits for the engine, and a world for the canvas.
import { ready } from "../index.js";

/** The `p5` class, of either version. @internal */
export interface Startable {
  instance: Sketch1;
  prototype: {
    createCanvas: (this: object, ...given: unknown[]) => unknown;
    registerMethod(name: "init", hook: (this: Sketch1) => void): void;
  };
  registerAddon?(
    addon: (p5: unknown, prototype: unknown, hooks: { presetup?(): unknown }) => void,
  ): void;
}

interface Sketch1 {
  _isGlobal: boolean;
  _start: () => void;
  _incrementPreload(): void;
  _decrementPreload(): void;
}

/** p5.js 1 waits only for what is loaded in a `preload`, so this puts one around the sketch's. */
function waitInPreload(sketch: Sketch1): void {
  const home = (sketch._isGlobal ? globalThis : sketch) as { preload?: () => void };
  const { preload } = home;
  home.preload = () => {
    sketch._incrementPreload();
    void ready().then(() => {
      sketch._decrementPreload();
    });
    preload?.call(home);
  };
}

/** @internal */
export function holdSetupBack(p5: Startable): void {
  if (p5.registerAddon) {
    p5.registerAddon((_p5, _prototype, hooks) => {
      hooks.presetup = ready;
    });
    return;
  }
  // Up to 1.11.5 this hook runs before the sketch has a mode or a `preload`, so it waits for the
  // start. Later versions call it on the window in global mode.
  p5.prototype.registerMethod("init", function () {
    const sketch = this._isGlobal ? p5.instance : this;
    const start = sketch._start;
    sketch._start = () => {
      waitInPreload(sketch);
      start.call(sketch);
    };
  });
}

const canvasCounts = new WeakMap<object, number>();

/** @internal */
export function countCanvases({ prototype }: Startable): void {
  const { createCanvas } = prototype;
  prototype.createCanvas = function (...given) {
    canvasCounts.set(this, (canvasCounts.get(this) ?? 0) + 1);
    return createCanvas.apply(this, given);
  };
}

/** Before `setup`, p5.js makes a canvas of its own. That is the sketch's only if it stays. @internal */
export function hasOwnCanvas(sketch: { _setupDone: boolean }): boolean {
  return sketch._setupDone || (canvasCounts.get(sketch) ?? 0) > 1;
}
