// The marks of belts and of one-way surfaces, for walls and bodies alike.
import type { Vec2 } from "../index.js";
import { driveColor, inkColor } from "./palette.js";
import type { Pen } from "./pen.js";

// In points.
const LINE = 1.5;
const CHEVRON = 4;
const CHEVRON_SPACING = 28;

const MOST_CHEVRONS = 500;

/**
 * Begins a path of evenly spaced chevrons along x₀, y₀, x₁, y₁, …, which have moved on by `travel`.
 * `aim` gives the way that one points, from the heading of the line there.
 */
function chevrons(pen: Pen, line: readonly number[], travel: number, aim: (heading: Vec2) => Vec2) {
  const spans = Array.from({ length: line.length / 2 - 1 }, (_, i) =>
    Math.hypot(line[2 * i + 2] - line[2 * i], line[2 * i + 3] - line[2 * i + 1]),
  );
  const total = spans.reduce((sum, span) => sum + span, 0);
  const count = Math.max(1, Math.round(total / (CHEVRON_SPACING * pen.point)));
  const period = total / Math.min(count, MOST_CHEVRONS);
  let next = ((travel % period) + 1.5 * period) % period;
  pen.context.beginPath();
  spans.forEach((span, i) => {
    const [fromX, fromY, toX, toY] = line.slice(2 * i, 2 * i + 4);
    const heading = { x: (toX - fromX) / span, y: (toY - fromY) / span };
    for (; next < span; next += period) {
      const way = aim(heading);
      const size = (CHEVRON * pen.point) / Math.hypot(way.x, way.y);
      const [dx, dy] = [size * way.x, size * way.y];
      const [x, y] = [fromX + heading.x * next - dx / 2, fromY + heading.y * next - dy / 2];
      pen.trace([x - dy, y + dx, x + dx, y + dy, x + dy, y - dx]);
    }
    next -= span;
  });
}

/** Its chevrons ride on the surface. A positive `speed` runs in the order of the line's points. */
export function markBelt(pen: Pen, line: readonly number[], speed: number, time: number): void {
  chevrons(pen, line, speed * time, ({ x, y }) => ({ x: speed * x, y: speed * y }));
  pen.casedStroke(LINE * pen.point, driveColor(pen.ground));
}

/** Its chevrons point the `way` that things can pass. */
export function markOneWay(pen: Pen, line: readonly number[], way: Vec2): void {
  chevrons(pen, line, 0, () => way);
  pen.casedStroke(LINE * pen.point, inkColor(pen.ground));
}
