import type { Parameter } from "../src/index.js";
import type { Literal } from "./edits.js";
import { legible } from "./numbers.js";
import { element, setText, showRows } from "./page.js";

/** About this many stops, unless the parameter has a `step`. */
const STOPS = 100;

/** A parameter in the numbers that the user sees, which may be degrees. */
interface Scale {
  value: number;
  min: number;
  max: number;
  step: number;
  unit: string;
}

/** Without the last digits, which turning radians into degrees spoils. */
const tidy = (number: number) => Number(number.toPrecision(12));

function scaleOf({ value, min, max, step, unit, degrees }: Parameter): Scale | undefined {
  if (min === null || max === null || min === max) return undefined;
  const shown = (number: number) => tidy(degrees ? (number * 180) / Math.PI : number);
  const usual = Number(`1e${Math.round(Math.log10(shown(max - min) / STOPS) - 0.25)}`);
  return {
    value: shown(value),
    min: shown(min),
    max: shown(max),
    step: step === null ? usual : shown(step),
    unit: degrees ? "°" : unit,
  };
}

/** One for each parameter that has a least and a greatest value. */
export class Sliders {
  readonly #list = element("sliders", HTMLElement);
  readonly #onSlide: (name: string, value: Literal) => void;

  /** The value is as a scene would have it. */
  constructor(onSlide: (name: string, value: Literal) => void) {
    this.#onSlide = onSlide;
  }

  get count(): number {
    return this.#list.childElementCount;
  }

  show(parameters: readonly Parameter[]): void {
    const scales = parameters.flatMap((parameter) => {
      const scale = scaleOf(parameter);
      return scale ? [{ ...parameter, ...scale }] : [];
    });
    showRows(this.#list, "slider", scales, (row, scale) => {
      const { name, label, value, min, max, step, unit, degrees } = scale;
      const [words, input, output] = row.children as unknown as [
        Element,
        HTMLInputElement,
        Element,
      ];
      const tell = (number: number) => {
        input.ariaValueText = legible(number, unit);
        setText(output, input.ariaValueText);
      };
      setText(words, label || name);
      // The input counts stops, since it cannot hold numbers as small or as large as a scene's.
      const last = Math.ceil(tidy((max - min) / step));
      Object.assign(input, { ariaLabel: label || name, max: last });
      input.valueAsNumber = value >= max ? last : Math.round((value - min) / step);
      tell(value);
      input.oninput = () => {
        // The stop at zero is exactly that.
        const number = Math.min(tidy(min + tidy(input.valueAsNumber * step)), max);
        tell(number);
        this.#onSlide(name, degrees ? `${number} deg` : number);
      };
    });
  }
}
