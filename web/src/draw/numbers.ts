// Numbers as pictures write them, after src/draw/typography.cpp.

const exponentOf = (number: number) => Math.floor(Math.log10(number) + 1e-9);

function powerOfTen(exponent: number): string {
  const raised = (digit: string) => (digit === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `×10${String(exponent).replace(/./g, raised)}`;
}

const signed = (text: string) => text.replace("-", "−");

/** To four digits. */
export function brief(number: number): string {
  const rounded = Number(number.toPrecision(4));
  const size = Math.abs(rounded);
  if (size === Infinity) return rounded > 0 ? "∞" : "−∞";
  if (!(size >= 1e5 || (size > 0 && size < 1e-3))) return signed(String(rounded));
  const [digits, exponent] = rounded.toExponential().split("e");
  return signed(digits) + powerOfTen(Number(exponent));
}

export const withUnit = (number: string, unit: string) =>
  unit && !unit.startsWith("°") ? `${number} ${unit}` : number + unit;

/** As an axis is labelled: "height (m)". */
export const titled = (name: string, unit: string) => (unit ? `${name} (${unit})` : name);

/** With enough digits for each step to show, at any scale of time. */
export function clockText(time: number, rate: number, unit: string): string {
  const finest = exponentOf(1 / rate);
  const magnitude = exponentOf(Math.max(time, 1 / rate));
  if (finest >= -4 && finest <= 2 && magnitude <= 5) {
    return withUnit(time.toFixed(finest > 0 ? 0 : Math.max(2, -finest)), unit);
  }
  if (time === 0) return withUnit("0", unit);
  const exponent = magnitude > 5 || magnitude < -2 ? magnitude : 0;
  const decimals = Math.min(Math.max(exponent - finest, exponent ? 2 : 0), 5);
  const digits = (time / 10 ** exponent).toFixed(decimals);
  return withUnit(exponent ? digits + powerOfTen(exponent) : digits, unit);
}

/** To 1, 2 or 5 times a power of ten. */
export function roundUp(number: number): number {
  const power = 10 ** exponentOf(number);
  return power * ([1, 2, 5].find((digit) => digit * power >= number * (1 - 1e-9)) ?? 10);
}

/** The subdivision of such a step. */
export const fineStep = (step: number) =>
  step / (Math.round(step / 10 ** exponentOf(step)) === 2 ? 4 : 5);

/** Far from zero, rounding could make any number of them. */
const MOST_MULTIPLES = 2000;

/** Those of `step` from `low` to `high`. */
export function multiples(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.min(Math.floor(high / step + 1e-6) - first + 1, MOST_MULTIPLES);
  return Array.from({ length }, (_, i) => (first + i) * step);
}

export interface Tick {
  value: number;
  text: string;
}

interface Ticks {
  ticks: Tick[];
  /** What the texts are in: the unit, with any power of ten that they leave out. */
  unit: string;
}

/** At a round step of no less than `least`. */
export function ticksOver(low: number, high: number, least: number, unit: string): Ticks {
  const step = roundUp(least);
  const magnitude = exponentOf(Math.max(-low, high));
  const exponent = magnitude > 4 || magnitude < -2 ? 3 * Math.floor(magnitude / 3) : 0;
  const decimals = Math.min(Math.max(0, exponent - exponentOf(step)), 20);
  const textOf = (value: number) => signed((value / 10 ** exponent).toFixed(decimals));
  return {
    ticks: multiples(low, high, step).map((value) => ({ value, text: textOf(value) })),
    unit: exponent ? withUnit(powerOfTen(exponent), unit) : unit,
  };
}
