import type { Gesture } from "./hand.js";

// In CSS pixels.
const MOUSE_REACH = 6;
const FINGER_REACH = 20;

/**
 * Reports presses on a canvas, in its own pixels. If `report` answers one with true, that pointer is
 * followed until it lifts, even beyond the canvas, and does not scroll the page meanwhile.
 */
export function watchPointers(
  canvas: HTMLCanvasElement,
  report: (gesture: Gesture) => boolean,
): void {
  const followed = new Set<number>();

  const send = (type: Gesture["type"], event: PointerEvent) => {
    // Offsets already allow for borders and CSS transforms, which leaves padding and size.
    const style = getComputedStyle(canvas);
    const [left, right, top, bottom] = ["left", "right", "top", "bottom"].map((side) =>
      parseFloat(style.getPropertyValue(`padding-${side}`)),
    );
    const scale = canvas.width / (canvas.clientWidth - left - right);
    return report({
      type,
      pointer: event.pointerId,
      x: (event.offsetX - left) * scale,
      y: ((event.offsetY - top) * canvas.height) / (canvas.clientHeight - top - bottom),
      reach: (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) * scale,
    });
  };
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => {
    canvas.addEventListener(name, listener, { passive: false });
  };
  const lift = (event: PointerEvent) => {
    if (followed.delete(event.pointerId)) send("lift", event);
  };

  on("pointerdown", (event) => {
    if (event.button !== 0 || !send("press", event)) return;
    followed.add(event.pointerId);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (followed.has(event.pointerId)) send("move", event);
  });
  on("pointerup", lift);
  on("pointercancel", lift);
  on("touchmove", (event) => {
    if (followed.size > 0 && event.cancelable) event.preventDefault();
  });
}
