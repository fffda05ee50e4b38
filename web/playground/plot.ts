import { brief } from "../src/draw/gauges.js";
import * as palette from "../src/draw/palette.js";
import { element, setText } from "./page.js";
import type { Sample } from "./worker/run.js";

interface Entry {
  name: string;
  color: palette.Rgba;
  of: (sample: Sample) => number;
  always?: true;
}

// From back to front, as in the window. The total often equals one of its parts.
const LEDGER: Entry[] = [
  { name: "total", color: 0xe0e6f2ff, of: (e) => e.kinetic + e.potential, always: true },
  { name: "kinetic", color: palette.CORAL, of: (e) => e.kinetic, always: true },
  { name: "potential", color: palette.SKY, of: (e) => e.potential },
  { name: "added", color: palette.MINT, of: (e) => e.added },
  { name: "lost to impacts", color: palette.AMBER, of: (e) => e.lost.impacts },
  { name: "lost to friction", color: palette.ROSE, of: (e) => e.lost.friction },
  { name: "lost to drag", color: palette.VIOLET, of: (e) => e.lost.drag },
  { name: "lost to damping", color: palette.CORNFLOWER, of: (e) => e.lost.damping },
  { name: "lost to breaks", color: 0xb2cc52ff, of: (e) => e.lost.breaks },
  { name: "error", color: 0x969fb6ff, of: (e) => e.error, always: true },
];

const SECONDS_SHOWN = 10;
/** An entry that stays below this share of the largest is zero but for rounding. */
const NEGLIGIBLE = 1e-9;
/** In CSS pixels, for the axes' numbers. */
const MARGIN = { left: 58, right: 14, top: 8, bottom: 18 };

function legible(value: number): string {
  const raised = (digit: string) => (digit === "−" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return brief(value).replace(/e(.+)/, (_, power: string) => `×10${power.replace(/./g, raised)}`);
}

/** Round numbers from `low` to `high`, at most `most` steps apart in all. */
function ticks(low: number, high: number, most: number): number[] {
  const least = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least * 0.999) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** The energy ledger over the last seconds, with its present values as the legend. */
export class Plot {
  readonly #canvas = element("plot", HTMLCanvasElement);
  readonly #rows = LEDGER.map(({ name, color }) => {
    const row = element("legend", HTMLElement).appendChild(document.createElement("div"));
    row.style.setProperty("--hue", palette.css(color));
    row.hidden = true;
    setText(row.appendChild(document.createElement("dt")), name);
    return { row, value: row.appendChild(document.createElement("dd")) };
  });
  #samples: Sample[] = [];

  constructor() {
    new ResizeObserver(() => {
      this.#draw();
    }).observe(this.#canvas);
  }

  clear(): void {
    this.#samples = [];
    this.#draw();
  }

  /** The `present` sample lasts until the next call. */
  add(past: Sample[], present: Sample): void {
    const all = this.#samples.slice(0, -1).concat(past, present);
    const first = all.findIndex(({ time }) => time >= present.time - SECONDS_SHOWN);
    this.#samples = all.slice(first);
    this.#draw();
  }

  #draw(): void {
    const series = LEDGER.map(({ of }) => this.#samples.map(of));
    const peaks = series.map((values) => Math.max(0, ...values.map(Math.abs)));
    const shown = LEDGER.map(
      ({ always }, i) => always ?? peaks[i] > NEGLIGIBLE * Math.max(...peaks),
    );
    this.#rows.forEach(({ row, value }, i) => {
      row.hidden = !shown[i] || this.#samples.length === 0;
      setText(value, legible(series[i].at(-1) ?? 0));
    });

    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const context = canvas.getContext("2d");
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);

    const finite = series.flat().filter(Number.isFinite);
    const low = Math.min(0, ...finite);
    const high = Math.max(0, ...finite) + (finite.some((value) => value !== 0) ? 0 : 1);
    const end = Math.max(this.#samples.at(-1)?.time ?? 0, SECONDS_SHOWN);
    const [left, right] = [MARGIN.left, width - MARGIN.right];
    const [top, bottom] = [MARGIN.top, height - MARGIN.bottom];
    const xOf = (time: number) => right - ((right - left) * (end - time)) / SECONDS_SHOWN;
    const yOf = (value: number) => bottom - ((bottom - top) * (value - low)) / (high - low);

    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    const rule = (words: string, x: number, y: number, line: [number, number, number, number]) => {
      context.fillStyle = "#969fb6";
      context.fillText(words, x, y);
      context.fillStyle = "#262b3c";
      context.fillRect(...line);
    };
    context.textAlign = "right";
    for (const value of ticks(low, high, 5)) {
      rule(legible(value), left - 6, yOf(value), [left, yOf(value) - 0.5, right - left, 1]);
    }
    context.textAlign = "center";
    for (const time of ticks(end - SECONDS_SHOWN, end, 5)) {
      rule(`${time} s`, xOf(time), height - 6, [xOf(time) - 0.5, top, 1, bottom - top]);
    }

    context.lineJoin = "round";
    LEDGER.forEach(({ color }, i) => {
      if (!shown[i]) return;
      context.beginPath();
      this.#samples.forEach(({ time }, at) => {
        context.lineTo(xOf(time), yOf(series[i][at]));
      });
      context.lineWidth = i === 0 ? 3 : 1.5;
      context.strokeStyle = palette.css(color);
      context.stroke();
    });
  }
}
