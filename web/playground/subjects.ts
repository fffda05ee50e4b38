// What the plot can show: a scene's own plots, the energy ledger, or one quantity of a joint.
import * as palette from "../src/draw/palette.js";
import type { Plot } from "../src/index.js";
import type { Axis, Chart, Series } from "./chart.js";
import type { CurveData, Formulas } from "./worker/curves.js";
import type { Lesson } from "./worker/lesson.js";
import type { JointSample, Sample } from "./worker/run.js";

/** In seconds of playing. */
export const SECONDS_SHOWN = 10;
/** An entry that stays below this share of the largest is zero but for rounding. */
const NEGLIGIBLE = 1e-9;

/** All that a chart is made from. */
export interface Data {
  lesson: Lesson;
  /** The last is the present. */
  samples: Sample[];
  curves: CurveData | undefined;
  ground: palette.Rgba;
}

export interface Subject {
  name: string;
  chart(data: Data): Chart;
  /** The curves that the worker has to follow for it. */
  formulas?: Formulas;
  /** The number of the joint that it is about. */
  joint?: number;
}

interface Entry {
  name: string;
  /** The ink's if unset. */
  color?: palette.Rgba;
  /** NaN where there is no value. */
  of: (sample: Sample) => number;
  always?: true;
}

// From back to front, as in the window. The total often equals one of its parts.
const LEDGER: Entry[] = [
  { name: "total", of: (e) => e.kinetic + e.potential, always: true },
  { name: "kinetic", color: palette.CORAL, of: (e) => e.kinetic, always: true },
  { name: "potential", color: palette.SKY, of: (e) => e.potential },
  { name: "added", color: palette.MINT, of: (e) => e.added },
  { name: "lost to impacts", color: palette.AMBER, of: (e) => e.lost.impacts },
  { name: "lost to friction", color: palette.ROSE, of: (e) => e.lost.friction },
  { name: "lost to drag", color: palette.VIOLET, of: (e) => e.lost.drag },
  { name: "lost to damping", color: palette.CORNFLOWER, of: (e) => e.lost.damping },
  { name: "lost to breaks", color: palette.LIME, of: (e) => e.lost.breaks },
  { name: "error", color: 0x969fb6ff, of: (e) => e.error, always: true },
];

/** Over the last seconds. */
function chartOfSamples(
  entries: Entry[],
  y: Omit<Axis, "span">,
  { lesson, samples, ground }: Data,
): Chart {
  const all = entries.map(({ name, color, of }, i): Series => ({
    name,
    color: color ? palette.legibleOn(ground, color) : palette.inkColor(ground),
    values: samples.map(of),
    style: i === 0 ? "bold" : undefined,
  }));
  const peaks = all.map(({ values }) => Math.max(0, ...values.map(Math.abs)));
  const now = samples.at(-1)?.time ?? 0;
  const shown = SECONDS_SHOWN * lesson.speed;
  const end = Math.max(now, Math.min(shown, lesson.duration ?? shown));
  return {
    xValues: samples.map(({ time }) => time),
    series: all.filter((_, i) => entries[i].always ?? peaks[i] > NEGLIGIBLE * Math.max(...peaks)),
    x: { name: "t", unit: lesson.units.time, span: [Math.max(0, end - shown), end] },
    y: { ...y, span: [0] },
  };
}

export const ENERGY: Subject = {
  name: "Energy",
  chart: (data) => chartOfSamples(LEDGER, { name: "energy", unit: data.lesson.units.energy }, data),
};

type Reading = (joint: JointSample) => number | undefined;

const QUANTITIES: Record<string, Record<string, Reading>> = {
  angle: { angle: ({ angle }) => angle },
  offset: { offset: ({ offset }) => offset },
  force: {
    size: ({ force }) => Math.hypot(force.x, force.y),
    x: ({ force }) => force.x,
    y: ({ force }) => force.y,
  },
  torque: { torque: ({ torque }) => torque },
};

export function subjectsOfJoints({ joints }: Sample): Subject[] {
  const ofJoint = (number: number, joint: JointSample) =>
    Object.entries(QUANTITIES)
      .filter(([quantity]) => quantity in joint)
      .map(([quantity, readings]): Subject => {
        const entries = Object.entries(readings).map(([name, read], i): Entry => {
          const of = ({ joints: { [number]: then } }: Sample) => (then && read(then)) ?? NaN;
          return { name, color: palette.HUES[i], of, always: true };
        });
        return {
          name: `${joint.label}: ${quantity}`,
          joint: number,
          chart: (data) =>
            chartOfSamples(
              entries,
              { name: quantity, unit: data.lesson.units[quantity] ?? "" },
              data,
            ),
        };
      });
  return Object.entries(joints).flatMap(([number, joint]) =>
    joint ? ofJoint(Number(number), joint) : [],
  );
}

const isAlongY = (formula: string) => /^[^-+*/^()]*\.v?y$/.test(formula);

export function subjectOfPlot({ title, x, y, theory, xLabel, yLabel }: Plot): Subject {
  const formulas = { x, y: [...y], theory: [...theory] };
  const names = [...y, ...(theory.length === 1 ? ["theory"] : theory)];
  const chart = ({ lesson, curves, ground }: Data): Chart => {
    const [xValues = [], ...columns] = curves?.columns ?? [];
    const [xUnit = "", ...units] = curves?.units ?? [];
    const measured = formulas.y.length;
    const yUnit = units.slice(0, measured).every((unit) => unit === units[0]) ? units.at(0) : "";
    const hue = (i: number) => palette.legibleOn(ground, palette.HUES[i % palette.HUES.length]);
    const end = lesson.until ? [] : [lesson.duration ?? 0];
    return {
      xValues,
      series: columns.map((values, i) =>
        i < measured
          ? { name: names[i], color: hue(i), values, style: "bold" }
          : { name: names[i], color: palette.inkColor(ground), values, style: "dashed" },
      ),
      // A scene's own label has its unit in it.
      x: {
        name: xLabel || x,
        unit: xLabel ? "" : xUnit,
        span: x === "t" ? [xValues.at(0) ?? 0, ...end] : [],
      },
      y: {
        name: yLabel || formulas.y.join(", "),
        unit: yLabel ? "" : (yUnit ?? ""),
        span: [],
        isDownward: lesson.y === "down" && y.every(isAlongY),
      },
    };
  };
  return { name: title || `${formulas.y.join(", ")} against ${x}`, formulas, chart };
}
