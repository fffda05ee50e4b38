import { brief } from "../src/draw/gauges.js";
import * as palette from "../src/draw/palette.js";
import { button, element, setText } from "./page.js";
import { ENERGY, subjectsOf, type Subject } from "./subjects.js";
import type { Sample } from "./worker/run.js";

const SECONDS_SHOWN = 10;
/** For rewinding. Further back, the plot starts afresh. */
const SECONDS_KEPT = 120;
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

/** A subject over the last seconds, with its present values as the legend. */
export class Plot {
  readonly #canvas = element("plot", HTMLCanvasElement);
  readonly #menu = element("subject", HTMLSelectElement);
  #subjects = [ENERGY];
  #subject = ENERGY;
  #rows: { row: HTMLElement; value: HTMLElement }[] = [];
  /** After rewinding, some are of the future. */
  #kept: Sample[] = [];
  /** Those on show, of which the last is the present. */
  #samples: Sample[] = [];

  constructor(onChoose: () => void) {
    this.#show(ENERGY);
    this.#menu.onchange = () => {
      this.#show(this.#subjects[this.#menu.selectedIndex]);
      onChoose();
    };
    new ResizeObserver(() => {
      this.#draw();
    }).observe(this.#canvas);
  }

  get joint(): number | undefined {
    return this.#subject.joint;
  }

  clear(): void {
    this.#kept = [];
    this.#samples = [];
    this.#draw();
  }

  /** The `present` sample lasts until the next call. A `past` one ends any future that was kept. */
  add(past: Sample[], present: Sample): void {
    if (this.#samples.length === 0) this.#offer(subjectsOf(past.at(0) ?? present));
    const between = (from: number, to: number) =>
      this.#kept.filter(({ time }) => time >= from && time < to);
    if (past.length > 0)
      this.#kept = between(present.time - SECONDS_KEPT, past[0].time).concat(past);
    this.#samples = [...between(present.time - SECONDS_SHOWN, present.time), present];
    this.#draw();
  }

  /** The subject stays through an edit, if the scene still has it. */
  #offer(subjects: Subject[]): void {
    this.#subjects = subjects;
    const chosen = subjects.find(({ name }) => name === this.#subject.name) ?? ENERGY;
    this.#menu.replaceChildren(...subjects.map(({ name }) => new Option(name)));
    this.#menu.selectedIndex = subjects.indexOf(chosen);
    this.#menu.hidden = button("joints-csv").hidden = subjects.length === 1;
    element("energy-heading", HTMLElement).hidden = subjects.length > 1;
    this.#show(chosen);
  }

  #show(subject: Subject): void {
    const legend = element("legend", HTMLElement);
    legend.replaceChildren();
    this.#subject = subject;
    this.#canvas.ariaLabel = `${subject.name} against time`;
    this.#rows = subject.entries.map(({ name, color }) => {
      const row = legend.appendChild(document.createElement("div"));
      row.style.setProperty("--hue", palette.css(color));
      setText(row.appendChild(document.createElement("dt")), name);
      return { row, value: row.appendChild(document.createElement("dd")) };
    });
    this.#draw();
  }

  #draw(): void {
    const { entries } = this.#subject;
    const series = entries.map(({ of }) => this.#samples.map(of));
    const peaks = series.map((values) => Math.max(0, ...values.map(Math.abs)));
    const shown = entries.map(
      ({ always }, i) => always ?? peaks[i] > NEGLIGIBLE * Math.max(...peaks),
    );
    this.#rows.forEach(({ row, value }, i) => {
      const present = series[i].at(-1) ?? 0;
      row.hidden = !shown[i] || this.#samples.length === 0;
      setText(value, Number.isNaN(present) ? "broken" : legible(present));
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
    entries.forEach(({ color }, i) => {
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
