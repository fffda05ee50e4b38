import * as palette from "../src/draw/palette.js";
import { drawChart, type Chart } from "./chart.js";
import { legible } from "./numbers.js";
import { button, element, setText, showRows } from "./page.js";
import {
  ENERGY,
  SECONDS_SHOWN,
  subjectOfPlot,
  subjectsOfJoints,
  type Subject,
} from "./subjects.js";
import type { CurveData, Formulas } from "./worker/curves.js";
import type { Lesson } from "./worker/lesson.js";
import type { Sample } from "./worker/run.js";

/** Of playing, for rewinding. Further back, the plot starts afresh. */
const SECONDS_KEPT = 120;
/** A value below this share of its curve's greatest is zero but for rounding. */
const ROUNDING = 1e-12;
/** The entry of the menu whose formulas the user types. */
const TYPED = "Any quantities…";

/** Fills a list with the name and the last value of each curve. */
export function showLegend(legend: HTMLElement, chart: Chart | undefined): void {
  showRows(legend, "legend-row", chart?.series ?? [], (row, { name, color, values, style }) => {
    row.style.setProperty("--hue", palette.css(color));
    row.classList.toggle("dashed", style === "dashed");
    row.title = name;
    setText(row.children[0], name);
    const [last, peak] = [values.at(-1) ?? NaN, Math.max(...values.filter(isFinite).map(Math.abs))];
    setText(row.children[1], legible(Math.abs(last) < ROUNDING * peak ? 0 : last));
  });
}

/** One subject of a menu, with its present values as the legend. */
export class Plot {
  readonly #canvas = element("plot", HTMLCanvasElement);
  readonly #menu = element("subject", HTMLSelectElement);
  readonly #form = element("formulas", HTMLElement);
  readonly #fields = {
    y: element("formula-y", HTMLInputElement),
    x: element("formula-x", HTMLInputElement),
    theory: element("formula-theory", HTMLInputElement),
  };
  #subjects = [ENERGY];
  #subject = ENERGY;
  /** The name of the subject that the user chose, which stays through an edit. */
  #chosen: string | undefined;
  #lesson: Lesson | undefined;
  #ground = palette.BACKGROUND;
  /** After rewinding, some are of the future. */
  #kept: Sample[] = [];
  /** Those on show, of which the last is the present. */
  #samples: Sample[] = [];
  #curves: CurveData | undefined;

  constructor(onChoose: () => void) {
    const choose = () => {
      this.#chosen = this.#menu.value;
      this.#show();
      onChoose();
    };
    this.#menu.onchange = () => {
      const { x = "t", y = ["kinetic"], theory = [] } = this.#subject.formulas ?? {};
      if (this.#menu.value === TYPED && !this.#fields.y.value) {
        this.#fields.x.value = x;
        this.#fields.y.value = y.join("; ");
        this.#fields.theory.value = theory.join("; ");
      }
      choose();
    };
    this.#form.oninput = choose;
    new ResizeObserver(() => {
      this.#draw();
    }).observe(this.#canvas);
  }

  get joint(): number | undefined {
    return this.#subject.joint;
  }

  get formulas(): Formulas | undefined {
    return this.#subject.formulas;
  }

  /** For another scene. */
  clear(): void {
    this.#chosen = undefined;
    this.#fields.y.value = "";
    this.begin(undefined);
  }

  /** For another run. */
  begin(lesson: Lesson | undefined): void {
    this.#lesson = lesson;
    this.#kept = [];
    this.#samples = [];
    const joints = lesson ? subjectsOfJoints(lesson.start) : [];
    this.#subjects = [...(lesson?.plots ?? []).map(subjectOfPlot), ENERGY, ...joints];
    const names = [...this.#subjects.map(({ name }) => name), TYPED];
    this.#menu.replaceChildren(...names.map((name) => new Option(name, name)));
    this.#menu.selectedIndex = Math.max(names.indexOf(this.#chosen ?? ""), 0);
    button("joints-csv").hidden = joints.length === 0;
    this.#show();
  }

  /** The `present` sample lasts until the next call. A `past` one ends any future that was kept. */
  add(past: Sample[], present: Sample, curves: CurveData | undefined, ground: palette.Rgba): void {
    const ago = (seconds: number) => present.time - seconds * (this.#lesson?.speed ?? 1);
    const between = (from: number, to: number) =>
      this.#kept.filter(({ time }) => time >= from && time < to);
    if (past.length > 0) this.#kept = between(ago(SECONDS_KEPT), past[0].time).concat(past);
    this.#samples = [...between(ago(SECONDS_SHOWN), present.time), present];
    // They may be those of the subject before.
    if (JSON.stringify(curves?.formulas) === JSON.stringify(this.formulas)) this.#curves = curves;
    this.#ground = ground;
    setText("formula-mistake", this.#curves?.mistake ?? "");
    this.#draw();
  }

  /** As it is now, in colours for that ground. */
  chart(ground: palette.Rgba): Chart | undefined {
    const lesson = this.#lesson;
    if (!lesson || this.#samples.length === 0) return undefined;
    return this.#subject.chart({ lesson, samples: this.#samples, curves: this.#curves, ground });
  }

  #typedSubject(): Subject {
    const { x, y, theory } = this.#fields;
    const list = ({ value }: HTMLInputElement) =>
      value
        .split(";")
        .map((formula) => formula.trim())
        .filter(Boolean);
    const formulas = { x: x.value.trim() || "t", y: list(y), theory: list(theory) };
    return subjectOfPlot({ title: "", xLabel: "", yLabel: "", ...formulas });
  }

  #show(): void {
    const listed = this.#subjects.at(this.#menu.selectedIndex);
    this.#subject = listed ?? this.#typedSubject();
    this.#form.hidden = !!listed;
    this.#curves = undefined;
    const { name, formulas } = this.#subject;
    this.#canvas.ariaLabel = formulas ? name : `${name} against time`;
    this.#draw();
  }

  #draw(): void {
    const [canvas, ground] = [this.#canvas, this.#ground];
    const chart = this.chart(ground);
    showLegend(element("legend", HTMLElement), chart);
    element("sheet", HTMLElement).classList.toggle("light", !palette.isDark(ground));

    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const context = canvas.getContext("2d");
    if (!context || !chart) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    drawChart(context, chart, { width, height, ground });
  }
}
