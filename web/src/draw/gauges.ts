// The scales of the overlays, as src/draw/gauges.cpp finds them.
import type { Box, World } from "../index.js";
import { leadingBodies } from "./bodies.js";
import { roundUp } from "./numbers.js";

/** Over two observations. Any faster is a jerk. */
const FASTEST_GROWTH = 1.6;
const ROUNDING = 1.001;
/** Of a crowd, this share may be off the scale, so that the rest can be told apart. */
const SHARE_OFF_SCALE = 0.02;
const FALLS_FORESEEN = 32;

/** Of their sizes, zeros aside. */
export function highAmong(values: Float64Array): number {
  const sorted = values.filter(Boolean).map(Math.abs).sort();
  return sorted.at(-1 - Math.floor(SHARE_OFF_SCALE * sorted.length)) ?? 0;
}

/**
 * The fastest that a loose body would be once it had dropped onto what is under it, or out of view.
 * Without it, arrows would not grow as a fall begins.
 */
export function fallingSpeed(world: World, view: Box): number {
  const { x, y } = world.gravity;
  const gravity = Math.hypot(x, y);
  const foot = { x: view.x + (x > 0 ? view.width : 0), y: view.y + (y > 0 ? view.height : 0) };
  let fastest = 0;
  for (const body of gravity > 0 ? leadingBodies(world.bodies, FALLS_FORESEEN) : []) {
    if (body.driven || body.links.length + body.joints.length > 0) continue;
    const from = body.center;
    const below = ((foot.x - from.x) * x + (foot.y - from.y) * y) / gravity;
    const depth = Math.min(below, Math.hypot(view.width, view.height));
    if (depth <= 0) continue;
    const to = [from.x + (x * depth) / gravity, from.y + (y * depth) / gravity];
    const drop = Math.max(0, (world.castRay({ from, to })?.distance ?? depth) - body.radius);
    fastest = Math.max(fastest, body.velocity.mag() ** 2 + 2 * gravity * body.gravityScale * drop);
  }
  return Math.sqrt(fastest);
}

/** The top of a scale. It is a round number and never falls, so a colour or a length keeps its meaning. */
export class Gauge {
  #peak = 0;
  #recent = [0, 0];
  #step: number | undefined;

  /** The highest value at that step. A jerk does not flatten the scale for the rest of the run. */
  observe(value: number, step: number): void {
    if (step === this.#step) return;
    this.#step = step;
    const lasting = Math.min(...this.#recent);
    this.raiseTo(value <= FASTEST_GROWTH * lasting ? value : lasting);
    this.#recent = [value, this.#recent[0]];
  }

  raiseTo(value: number): void {
    this.#peak = Math.max(this.#peak, value);
  }

  /** In finer steps than an axis has, since half of a colour scale is too much to waste. */
  get top(): number {
    const value = (this.#peak || this.#recent[0]) / ROUNDING;
    if (!(value > 1e-300 && value < Infinity)) return 1;
    const step = roundUp(value / 10);
    return Math.ceil(value / step) * step;
  }

  isOffScale(values: Float64Array): boolean {
    const most = this.top * ROUNDING;
    return values.some((value) => Math.abs(value) > most);
  }
}
