// The scales of the overlays. They are taken from the run, and may rise but never fall.
import type { World } from "../index.js";

/** A jerk lasts one step, and must not flatten the scale for the rest of the run. */
const TENSION_SMOOTHING = 1 / 20;
const TENSIONS_OFF_SCALE = 0.02;

/** To four digits. */
export function brief(number: number): string {
  const rounded = Number(number.toPrecision(4));
  const size = Math.abs(rounded);
  const text = size >= 1e5 || (size > 0 && size < 1e-3) ? rounded.toExponential() : `${rounded}`;
  return text.replace("+", "").replaceAll("-", "−");
}

/** A round number near the value. */
const topOfScale = (value: number) => Number((1.1 * value).toPrecision(1)) || 1;

export class Gauges {
  #speed = 0;
  #tension = 0;
  #recentTension = 0;

  /** The greatest speed, unless that is a rare one. */
  fullSpeed({ gravity, size, linkCount }: World, speeds: Float64Array): number {
    let [greatest, squares, moving] = [0, 0, 0];
    for (const speed of speeds) {
      greatest = Math.max(greatest, speed);
      squares += speed ** 2;
      if (speed > 0) moving++;
    }
    const high = Math.min(greatest, 2 * Math.sqrt(squares / (moving || 1)));
    // Without this, arrows would not grow as a fall begins.
    const falling = Math.sqrt(Math.abs(gravity.x) * size.x + Math.abs(gravity.y) * size.y);
    return topOfScale((this.#speed = Math.max(this.#speed, high, linkCount ? 0 : falling)));
  }

  fullTension(tensions: Float64Array): number {
    const sorted = tensions.map(Math.abs).sort();
    const high = sorted.at(-1 - Math.floor(TENSIONS_OFF_SCALE * sorted.length)) ?? 0;
    this.#recentTension += (high - this.#recentTension) * (this.#tension ? TENSION_SMOOTHING : 1);
    return topOfScale((this.#tension = Math.max(this.#tension, this.#recentTension)));
  }
}
