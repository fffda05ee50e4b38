// Passes the pointers on a sketch's canvas to the worlds that it shows.
import { toWorld, type Gesture, type Hand } from "../draw/hand.js";
import { watchPointers } from "../draw/pointers.js";

/** Only these are kept from the collector, however many worlds a frame makes. */
const MOST_WORLDS = 16;

/** @internal */
export interface Draggable {
  hand: Hand;
  isWilling(): boolean;
  isRunning(): boolean;
}

interface Showing {
  target: Draggable;
  transform: DOMMatrix;
  frame: number;
}

/** From front to back. */
const showings = new WeakMap<HTMLCanvasElement, Showing[]>();

function listen(canvas: HTMLCanvasElement): void {
  const holders = new Map<number, Showing>();
  const pass = (gesture: Gesture, { target, transform }: Showing) => {
    const mapped = gesture.type === "lift" ? gesture : toWorld(gesture, transform);
    return !!mapped && target.hand.follow(mapped, target.isRunning());
  };

  watchPointers(canvas, (gesture) => {
    const shown = showings.get(canvas) ?? [];
    if (gesture.type === "press") {
      const taker = shown.find((showing) => showing.target.isWilling() && pass(gesture, showing));
      if (taker) holders.set(gesture.pointer, taker);
      return !!taker;
    }
    const holder = holders.get(gesture.pointer);
    if (gesture.type === "lift") holders.delete(gesture.pointer);
    return (
      !!holder && pass(gesture, shown.find(({ target }) => target === holder.target) ?? holder)
    );
  });
}

/** Notes that a frame shows a world under the context's transform. Older frames drop out. @internal */
export function offerToPointers(
  target: Draggable,
  context: CanvasRenderingContext2D,
  frame: number,
) {
  const { canvas } = context;
  const shown = showings.get(canvas);
  if (!shown) listen(canvas);
  const others = (shown ?? []).filter((other) => other.target !== target && other.frame === frame);
  const showing = { target, transform: context.getTransform(), frame };
  showings.set(canvas, [showing, ...others].slice(0, MOST_WORLDS));
}
