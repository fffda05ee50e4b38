// Curves on a pair of axes.
import { ticksOver, titled, type Tick } from "../src/draw/numbers.js";
import * as palette from "../src/draw/palette.js";

export interface Series {
  name: string;
  color: palette.Rgba;
  /** One for each of the chart's `xValues`, or NaN for a gap. */
  values: number[];
  style?: "bold" | "dashed";
}

export interface Axis {
  name: string;
  unit: string;
  /** Values that it reaches, whether or not a curve does. */
  span: number[];
  /** Of the upright one: it grows down, as y does in the picture. */
  isDownward?: boolean;
}

export interface Chart {
  x: Axis;
  y: Axis;
  xValues: number[];
  series: Series[];
}

// In CSS pixels.
const MARGIN = { left: 58, right: 16, top: 8, bottom: 32 };
const X_TICK_SPACING = 50;
const Y_TICK_SPACING = 18;
const SHORTEST_CHORD = 0.5;

/** Values that differ by less than this share are one value, but for rounding. */
const FLAT = 1e-3;

function rangeOf(lists: number[][], margin: number): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of lists.flat()) {
    if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high || (low === 0 && high === 0)) return [0, 1];
  const size = Math.max(-low, high);
  const room = high - low < FLAT * size ? 5 * FLAT * size : margin * (high - low);
  return [low === 0 ? 0 : low - room, high === 0 ? 0 : high + room];
}

/** On a transparent area of `width` by `height`, in inks that show on `ground`. */
export function drawChart(
  context: CanvasRenderingContext2D,
  chart: Chart,
  { width, height, ground }: { width: number; height: number; ground: palette.Rgba },
): void {
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [top, bottom] = [MARGIN.top, height - MARGIN.bottom];
  if (right <= left || bottom <= top) return;
  const [first, last] = rangeOf([chart.x.span, chart.xValues], chart.x.span.length > 0 ? 0 : 0.02);
  const [low, high] = rangeOf([chart.y.span, ...chart.series.map(({ values }) => values)], 0.04);
  const xOf = (value: number) => left + ((right - left) * (value - first)) / (last - first);
  const [start, end] = chart.y.isDownward ? [top, bottom] : [bottom, top];
  const yOf = (value: number) => start + ((end - start) * (value - low)) / (high - low);

  const quiet = palette.wallColor(ground);
  context.font = "11px system-ui, sans-serif";
  context.textBaseline = "middle";
  const rule = (
    { value, text }: Tick,
    x: number,
    y: number,
    line: [number, number, number, number],
  ) => {
    context.fillStyle = palette.css(palette.faded(quiet, value === 0 ? 0.5 : 0.15));
    context.fillRect(...line);
    context.fillStyle = palette.css(quiet);
    context.fillText(text, x, y);
  };
  const xs = ticksOver(
    first,
    last,
    ((last - first) * X_TICK_SPACING) / (right - left),
    chart.x.unit,
  );
  const ys = ticksOver(low, high, ((high - low) * Y_TICK_SPACING) / (bottom - top), chart.y.unit);
  context.textAlign = "right";
  for (const tick of ys.ticks) {
    rule(tick, left - 6, yOf(tick.value), [left, yOf(tick.value) - 0.5, right - left, 1]);
  }
  context.textAlign = "center";
  for (const tick of xs.ticks) {
    rule(tick, xOf(tick.value), bottom + 11, [xOf(tick.value) - 0.5, top, 1, bottom - top]);
  }
  context.fillStyle = palette.css(palette.inkColor(ground));
  context.fillText(titled(chart.x.name, xs.unit), (left + right) / 2, height - 7, right - left);
  context.rotate(-Math.PI / 2);
  context.fillText(titled(chart.y.name, ys.unit), -height / 2, 7, height);
  context.rotate(Math.PI / 2);

  context.lineJoin = "round";
  for (const { color, values, style } of chart.series) {
    context.beginPath();
    let [lastX, lastY] = [NaN, NaN];
    values.forEach((value, at) => {
      const [x, y] = [xOf(chart.xValues[at]), yOf(value)];
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < SHORTEST_CHORD) return;
      if (Number.isFinite(lastX + lastY)) context.lineTo(x, y);
      else context.moveTo(x, y);
      [lastX, lastY] = [x, y];
    });
    context.setLineDash(style === "dashed" ? [6, 5] : []);
    context.lineWidth = style === "bold" ? 3 : 1.5;
    context.strokeStyle = palette.css(color);
    context.stroke();
  }
}
