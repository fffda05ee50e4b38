// Passes the pointers on a canvas to the worlds that it shows.
import { toWorld, type Gesture, type Hand } from "../draw/hand.js";
import { watchPointers } from "../draw/pointers.js";
import type { Ruler } from "../draw/ruler.js";
import type { Vec2 } from "../index.js";

/** @internal */
export interface Draggable {
  hand: Hand;
  ruler: Ruler;
  /** That of its sketch. */
  frame(): number;
  isWilling(): boolean;
  isRunning(): boolean;
  /** Whether `world.draw` shows it, and not the sketch's own shapes. */
  isPainted(): boolean;
}

/** One picture of a world on a canvas. @internal */
export interface Showing {
  target: Draggable;
  /** From the world to the canvas's pixels. */
  transform: DOMMatrix;
  /** False beyond the edge of a layer. */
  covers(pixel: Vec2): boolean;
}

function pass(gesture: Gesture, { target, transform }: Showing): boolean {
  const mapped = gesture.type === "lift" ? gesture : toWorld(gesture, transform);
  return (
    !!mapped && (target.ruler.follow(mapped) || target.hand.follow(mapped, target.isRunning()))
  );
}

/** `showings` gives those of the moment, from front to back. @internal */
export function listen(canvas: HTMLCanvasElement, showings: () => Showing[]): void {
  /** The showing that each pointer pressed on, and its place among those of its world. */
  const holders = new Map<number, [Showing, number]>();
  const alike = ({ target }: Showing) => showings().filter((other) => other.target === target);

  watchPointers(canvas, (gesture) => {
    if (gesture.type === "press") {
      const open = showings().filter((one) => one.target.isWilling() && one.covers(gesture));
      // A body under the pointer goes before one that is only near it, in a picture further front.
      const taker =
        open.find((one) => pass({ ...gesture, reach: 0 }, one)) ??
        open.find((one) => pass(gesture, one));
      if (taker) holders.set(gesture.pointer, [taker, alike(taker).indexOf(taker)]);
      return !!taker;
    }
    const holder = holders.get(gesture.pointer);
    if (!holder) return false;
    if (gesture.type === "lift") holders.delete(gesture.pointer);
    // The picture may have moved since, as it does behind a camera.
    const [pressed, place] = holder;
    return pass(gesture, alike(pressed).at(place) ?? pressed);
  });
}
