// Where on each canvas a world can be seen, directly or on layers that `image` has laid there.
import type { Vec2 } from "../index.js";
import { listen, type Draggable, type Showing } from "./dragging.js";

/** Only these are kept from the collector, however many worlds a frame makes. */
const MOST_SHOWINGS = 64;

interface Note extends Showing {
  /** Frames: that in which the world was painted, and that in which it came to this canvas. */
  painted: number;
  arrived: number;
  /** The sketch draws the bodies itself, presumably under this transform. */
  isGuess: boolean;
}

/** Those of each canvas's last frame to have any, from front to back. */
const notes = new WeakMap<HTMLCanvasElement, Note[]>();

/** A world that is no longer drawn is gone from sight. A guess has to last through a pause. */
function inSight(canvas: HTMLCanvasElement): Note[] {
  return (notes.get(canvas) ?? []).filter(({ target, painted, isGuess }) =>
    isGuess ? !target.isPainted() : target.frame() - painted <= 1,
  );
}

function add(canvas: HTMLCanvasElement, note: Omit<Note, "arrived">): void {
  if (!notes.has(canvas)) listen(canvas, () => inSight(canvas));
  const arrived = note.target.frame();
  const others = (notes.get(canvas) ?? []).filter(
    (other) => other.arrived === arrived && !(other.isGuess && other.target === note.target),
  );
  notes.set(canvas, [{ ...note, arrived }, ...others].slice(0, MOST_SHOWINGS));
}

/** Notes that this frame shows a world under that transform. @internal */
export function noteShowing(
  target: Draggable,
  canvas: HTMLCanvasElement,
  transform: DOMMatrix,
  isGuess = false,
): void {
  add(canvas, { target, transform, covers: () => true, painted: target.frame(), isGuess });
}

/** p5.js's `Renderer2D`, whose `image` takes a box of the source and then a box to fill. @internal */
export interface Renderer {
  drawingContext: CanvasRenderingContext2D;
  image: (this: Renderer, source: Source, ...boxes: number[]) => unknown;
}

interface Source {
  width: number;
  canvas?: HTMLCanvasElement;
}

function carry({ canvas, width }: Source, boxes: number[], context: CanvasRenderingContext2D) {
  if (!canvas || !notes.has(canvas)) return;
  const [left, top, across, down] = boxes.map((length) => (length * canvas.width) / width);
  const [x, y, toAcross, toDown] = boxes.slice(4);
  const laying = context
    .getTransform()
    .translate(x, y)
    .scale(toAcross / across, toDown / down)
    .translate(-left, -top);
  const isWithin = (place: number, start: number, length: number, end: number) =>
    (place - start) * (place - start - length) <= 0 && place >= 0 && place <= end;

  for (const note of inSight(canvas).reverse()) {
    if (note.isGuess) continue;
    const covers = (pixel: Vec2) => {
      const at = laying.inverse().transformPoint({ x: pixel.x, y: pixel.y });
      return (
        isWithin(at.x, left, across, canvas.width) &&
        isWithin(at.y, top, down, canvas.height) &&
        note.covers(at)
      );
    };
    add(context.canvas, { ...note, transform: laying.multiply(note.transform), covers });
  }
}

/** Makes `image` bring along what its source shows. @internal */
export function followImages(prototype: Renderer): void {
  const { image } = prototype;
  prototype.image = function (source, ...boxes) {
    const result = image.call(this, source, ...boxes);
    carry(source, boxes, this.drawingContext);
    return result;
  };
}
