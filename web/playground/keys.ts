import type { Keystroke } from "./worker/run.js";

/** Of the view's width, for each press of an arrow. */
const NUDGE = 0.02;

const KEYSTROKES: Partial<Record<string, Keystroke>> = {
  Enter: { type: "next" },
  Escape: { type: "drop" },
  ArrowLeft: { type: "nudge", x: -NUDGE, y: 0 },
  ArrowRight: { type: "nudge", x: NUDGE, y: 0 },
  ArrowUp: { type: "nudge", x: 0, y: -NUDGE },
  ArrowDown: { type: "nudge", x: 0, y: NUDGE },
};

/** The keys of the picture, which act only while it has the focus. */
export function watchKeys(
  canvas: HTMLCanvasElement,
  onKeystroke: (keystroke: Keystroke) => void,
  onSpace: () => void,
): void {
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const keystroke = KEYSTROKES[event.key];
    if (keystroke) onKeystroke(keystroke);
    else if (event.key === " ") onSpace();
    else return;
    event.preventDefault();
  };
  canvas.onblur = () => {
    onKeystroke({ type: "drop" });
  };
}
