// What a scene says for those who learn from it: its units, its parameters, and what to measure.
import type { YAxis } from "./scene.js";

/** Arithmetic as text, such as "v * cos(30 deg)". */
export type FormulaText = string;

/** The same, but any number in it may be a formula in the world's parameters. */
export type WithFormulas<T> = T extends number
  ? T | FormulaText
  : T extends string | boolean | null | undefined | { exists: boolean } | { setAlpha: unknown }
    ? T
    : T extends readonly unknown[]
      ? { readonly [At in keyof T]: WithFormulas<T[At]> }
      : T extends ArrayLike<number>
        ? T | readonly (number | FormulaText)[]
        : { [Key in keyof T]: WithFormulas<T[Key]> };

/** The names of a scene's units. They label axes, tables and the clock, and convert nothing. */
export interface Units {
  length: string;
  mass: string;
  /** "s" if unset. */
  time: string;
  /** If empty, it is spelled from the first three, or is "J" in SI. */
  energy: string;
}

/** A named number that formulas may use. */
export interface Parameter {
  name: string;
  value: number;
  /** With both, it has a slider. */
  min: number | null;
  max: number | null;
  /** Of the slider. */
  step: number | null;
  unit: string;
  /** What the slider is called; the name if empty. */
  label: string;
  /** Whether it is shown in degrees. Its numbers are radians all the same. */
  degrees: boolean;
}

/** As a scene gives one. It is shown in degrees if a formula of its own has them. */
export type ParameterDef =
  number | (Pick<Parameter, "value"> & Partial<Omit<Parameter, "name" | "degrees">>);

/** Quantities against another. */
export interface PlotDef<Formulas = FormulaText | readonly FormulaText[]> {
  title?: string;
  /** "t" if unset. */
  x?: FormulaText;
  y: Formulas;
  /** Laid over the others, as dashed curves. */
  theory?: Formulas;
  /** In place of the formula and its unit. */
  xLabel?: string;
  yLabel?: string;
}

/** One number that a run gives. */
export interface MeasurementDef {
  /** The formula, if empty. */
  name?: string;
  value: FormulaText;
  /** What it should be. It is taken at the end. */
  theory?: FormulaText | number;
  /** "last" if unset. */
  statistic?: "last" | "mean" | "min" | "max";
  /** The time from which the statistic counts. */
  after?: number;
  /** In place of the one that follows from the formula. */
  unit?: string;
}

/** A plot as a world gives it back. */
export type Plot = Readonly<Required<PlotDef<readonly FormulaText[]>>>;

/** Those that follow from a scene's `Units`. @internal */
export type UnitNames = Record<"speed" | "force" | "torque" | "energy", string>;

/** What a world keeps of its scene that never changes. @internal */
export interface Lesson {
  y: YAxis;
  units: Readonly<Units>;
  parameters: Readonly<Record<string, Readonly<Parameter>>>;
  duration: number | null;
  until: FormulaText;
  speed: number;
  plots: readonly Plot[];
  question: string;
  answer: string;
}
