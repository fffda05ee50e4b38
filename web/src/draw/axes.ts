// The grid and the axes, as src/draw/axes.cpp draws them. Lengths here are in points.
import type { Vec2 } from "../index.js";
import type { Labels } from "./labels.js";
import { fineStep, multiples, roundUp, ticksOver, titled } from "./numbers.js";
import { clamp, faded, inkColor, type Rgba } from "./palette.js";
import type { Pen } from "./pen.js";

const LEAST_STEP = 48;
const TEXT_SIZE = 11;
const TICK = 4;
const CLEARANCE = 14;
// An axis stays this far from the edges, for its numbers and for the title.
const INSET = { left: 34, right: 22, top: 42, bottom: 22 };
const TIP_INSET = 12;

/** In the world's units. */
export const gridStep = ({ point }: Pen) => roundUp(LEAST_STEP * point);

/** Adds a line to the path of an upright pen, on whole pixels so that it is sharp. */
function traceRule(sheet: Pen, from: Vec2, to: Vec2): void {
  const half = Math.max(1, Math.round(sheet.density)) / 2;
  const sharp = (at: number) => (Math.round(at * sheet.density - half) + half) / sheet.density;
  sheet.trace([from.x, from.y, to.x, to.y].map(sharp));
}

function strokeRules(sheet: Pen, color: Rgba): void {
  sheet.stroke(Math.max(1, Math.round(sheet.density)) / sheet.density, color);
}

export function drawGrid(scene: Pen): void {
  const [{ x, y, width, height }, step, sheet] = [scene.visible, gridStep(scene), scene.upright()];
  const rule = (from: Vec2, to: Vec2) => {
    traceRule(sheet, scene.toPoints(from), scene.toPoints(to));
  };
  for (const spacing of [fineStep(step), step]) {
    sheet.context.beginPath();
    for (const at of multiples(x, x + width, spacing)) rule({ x: at, y }, { x: at, y: y + height });
    for (const at of multiples(y, y + height, spacing)) rule({ x, y: at }, { x: x + width, y: at });
    strokeRules(sheet, faded(inkColor(sheet.ground), spacing === step ? 0.11 : 0.055));
  }
  scene.resume();
}

/** Through the origin, or along the edge that is nearest to it. */
export function drawAxes(scene: Pen, unit: string, labels: Labels): void {
  const [{ visible, size }, sheet] = [scene, scene.upright()];
  const color = faded(inkColor(sheet.ground), 0.75);
  const origin = scene.toPoints({ x: 0, y: 0 });
  const crossing = {
    x: clamp(origin.x, INSET.left, size.x - INSET.right),
    y: clamp(origin.y, INSET.top, size.y - INSET.bottom),
  };
  const through = scene.fromPoints(crossing);

  const number = (text: string, x: number, y: number, align: "center" | "right") => {
    const style = { size: TEXT_SIZE, color: inkColor(sheet.ground) };
    const width = sheet.widthOf(text, style);
    const left = Math.max(x - (align === "right" ? width : width / 2), 2);
    sheet.text(text, left, y, { ...style, color });
    labels.reserve([
      { x: left, y: y - TEXT_SIZE },
      { x: left + width, y: y + 1 },
    ]);
  };

  for (const axis of ["x", "y"] as const) {
    const [low, span] = [visible[axis], axis === "x" ? visible.width : visible.height];
    const place = (value: number) => scene.toPoints({ ...through, [axis]: value });
    const [tail, end] = [place(low), place(low + span)];
    const tip = {
      x: clamp(end.x, TIP_INSET, size.x - TIP_INSET),
      y: clamp(end.y, INSET.top, size.y - TIP_INSET),
    };
    const { ticks, unit: scaled } = ticksOver(low, low + span, gridStep(scene), unit);
    const isNear = (a: Vec2, b: Vec2) => Math.hypot(a.x - b.x, a.y - b.y) < CLEARANCE;
    const feet = ticks
      .map((tick) => ({ ...tick, ...place(tick.value) }))
      .filter((foot) => !isNear(foot, tip) && !isNear(foot, tail) && foot.y >= INSET.top - 1);

    sheet.context.beginPath();
    traceRule(sheet, { x: tail.x, y: Math.max(tail.y, INSET.top) }, tip);
    for (const { x, y } of feet) {
      traceRule(sheet, { x, y }, axis === "x" ? { x, y: y + TICK } : { x: x - TICK, y });
    }
    strokeRules(sheet, color);
    const way = scene.heading({ x: 0, y: 0, [axis]: 1 });
    const neck = { x: tip.x - 13 * way.x, y: tip.y - 13 * way.y };
    sheet.arrow(neck, { x: 16 * way.x, y: 16 * way.y }, inkColor(sheet.ground), 1);

    for (const foot of feet) {
      // The other axis would run through a number at the crossing.
      if (isNear(foot, crossing)) {
        if (axis === "x" && foot.value === 0) number("0", foot.x - 6, foot.y + 16, "right");
      } else if (axis === "x") number(foot.text, foot.x, foot.y + 16, "center");
      else number(foot.text, foot.x - 7, foot.y + 4, "right");
    }
    const side = axis === "x" ? { x: -1, y: -1 } : { x: 1, y: 0 };
    labels.add(titled(axis, scaled), [[{ x: tip.x + 4, y: tip.y - 4 * way.x - 4 * way.y }, side]]);
  }
  scene.resume();
}
