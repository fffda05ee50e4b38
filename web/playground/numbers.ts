import { brief, withUnit } from "../src/draw/numbers.js";

/** To four digits, or a dash where there is no value. */
export const legible = (value: number, unit = "") =>
  Number.isNaN(value) ? "–" : withUnit(brief(value), unit);
