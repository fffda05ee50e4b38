// The overlays that show a quantity as a colour or a length, and the keys that say which.
import type { Vec2, World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import type { Key } from "./captions.js";
import { fallingSpeed, Gauge, highAmong } from "./gauges.js";
import type { Labels } from "./labels.js";
import { brief, withUnit } from "./numbers.js";
import * as palette from "./palette.js";
import { ARROW_WIDTH, type Pen } from "./pen.js";

/** In points, at the top of the scale. */
const FULL_ARROW = 80;
/** Labels keep clear of the arrows of no more bodies. */
const FEW = 32;

/** It owns up to values that are beyond its end, and so have the colour of that. */
const rangeText = (low: number, gauge: Gauge, unit: string, values: Float64Array) =>
  `${brief(low)} to ${withUnit(brief(gauge.top), unit)}${gauge.isOffScale(values) ? " or more" : ""}`;

/** Velocities as arrows, and speeds as colours. */
export class SpeedScale {
  #gauge: Gauge | undefined;
  #velocities = new Float64Array();
  #speeds = new Float64Array();

  /** To be called first in each frame. It starts afresh once no overlay uses it. */
  measure(world: World, pen: Pen): Key[] {
    const { speed, velocity } = world.overlays;
    if (!speed && !velocity) {
      this.#gauge = undefined;
      return [];
    }
    const velocities = (this.#velocities = world.readVelocities().slice());
    const speeds = (this.#speeds = new Float64Array(velocities.length / 2).map((_, i) =>
      Math.hypot(velocities[2 * i], velocities[2 * i + 1]),
    ));
    if (!this.#gauge) (this.#gauge = new Gauge()).raiseTo(fallingSpeed(world, pen.visible));
    this.#gauge.raiseTo(highAmong(speeds));

    const unit = world.unitNames().speed;
    const colors = `speed ${rangeText(0, this.#gauge, unit, speeds)}`;
    const arrows = `scale: velocity ${withUnit(brief(this.#gauge.top), unit)}`;
    return [
      ...(speed ? [{ caption: colors, ramp: palette.SPEED_RAMP }] : []),
      ...(velocity ? [{ caption: arrows, arrow: { span: FULL_ARROW, width: ARROW_WIDTH } }] : []),
    ];
  }

  colorOf(speed: number): palette.Rgba {
    return palette.along(palette.SPEED_RAMP, speed / (this.#gauge?.top ?? 1));
  }

  color({ colors, facts }: DrawnBodies): void {
    const top = this.#gauge?.top ?? 1;
    this.#speeds.forEach((speed, i) => {
      if (speed === 0 && facts[i].role === "scenery") return;
      colors[i] = palette.withAlpha(
        palette.along(palette.SPEED_RAMP, speed / top),
        colors[i] & 255,
      );
    });
  }

  /** The length of an arrow for each unit of speed. */
  factor(pen: Pen): number {
    return (FULL_ARROW * pen.point) / (this.#gauge?.top ?? 1);
  }

  drawArrows(pen: Pen, { centers }: DrawnBodies, labels: Labels): void {
    const [factor, velocities] = [this.factor(pen), this.#velocities];
    for (let at = 0; at < velocities.length; at += 2) {
      const from = { x: centers[at], y: centers[at + 1] };
      const extent: Vec2 = { x: factor * velocities[at], y: factor * velocities[at + 1] };
      pen.arrow(from, extent);
      if (velocities.length > 2 * FEW) continue;
      const tip = { x: from.x + extent.x, y: from.y + extent.y };
      labels.avoidLine(pen.toPoints(from), pen.toPoints(tip));
    }
  }
}

/** Tensions as colours. */
export class TensionScale {
  #gauge = new Gauge();
  #compression = 0;

  /** The colours of the links, which are their own unless the overlay is on, and then its key. */
  measure(world: World, pen: Pen): [Uint32Array, Key[]] {
    const { ground } = pen;
    if (!world.overlays.tension || world.linkCount === 0) {
      [this.#gauge, this.#compression] = [new Gauge(), 0];
      const plain = palette.wallColor(ground);
      const colors = palette.pack(world.readLinkColors(null, palette.css(plain)));
      return [
        pen.isOnPaper ? colors.map((own) => (own === plain ? own : pen.lineColor(own))) : colors,
        [],
      ];
    }
    const [tensions, gauge] = [world.readLinkTensions(), this.#gauge];
    gauge.observe(highAmong(tensions), world.steps);
    for (const tension of tensions) this.#compression = Math.max(this.#compression, -tension);
    const [{ top }, ramp] = [gauge, palette.tensionRamp(ground)];
    // If no link has pushed, half of the scale means nothing.
    const pushes = this.#compression > top / 100;
    const caption = `tension ${rangeText(pushes ? -top : 0, gauge, world.unitNames().force, tensions)}`;
    return [
      Uint32Array.from(tensions, (tension) => palette.along(ramp, (1 + tension / top) / 2)),
      [{ caption, ramp: pushes ? ramp : ramp.slice(Math.floor(ramp.length / 2)) }],
    ];
  }
}
