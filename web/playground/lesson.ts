import type { Literal } from "./edits.js";
import { legible } from "./numbers.js";
import { button, element, setText, showRows } from "./page.js";
import { Sliders } from "./sliders.js";
import type { Lesson, Measured } from "./worker/lesson.js";

/** As a share of the theory. Nothing where that is zero. */
function difference({ value, theory }: Measured): string {
  const percent = theory ? (100 * (value - theory)) / Math.abs(theory) : NaN;
  if (Number.isNaN(percent)) return "";
  const rounded = Math.abs(percent) < 0.0005 ? 0 : Number(percent.toPrecision(2));
  return `${rounded > 0 ? "+" : ""}${legible(rounded)}%`;
}

export function showMeasurements(measurements: readonly Measured[]): void {
  element("measurements", HTMLElement).hidden = measurements.length === 0;
  showRows(element("measured", HTMLElement), "measurement", measurements, (row, measured) => {
    const { name, value, theory, unit } = measured;
    const cells = [name, legible(value, unit), legible(theory ?? NaN, unit), difference(measured)];
    cells.forEach((text, i) => {
      setText(row.children[i], text);
    });
  });
}

/** The panel of a scene's question, sliders and measurements. It is hidden if there are none. */
export class LessonPanel {
  readonly #panel = element("lesson", HTMLElement);
  readonly #sliders: Sliders;

  constructor(onSlide: (name: string, value: Literal) => void) {
    this.#sliders = new Sliders(onSlide);
    button("reveal").onclick = () => {
      this.#reveal(button("reveal").ariaExpanded !== "true");
    };
  }

  /** For another scene. */
  clear(): void {
    this.#panel.hidden = true;
    this.#reveal(false);
  }

  show({ question, answer, parameters, measurementCount }: Lesson): void {
    setText("question", question);
    setText("answer", answer);
    button("reveal").hidden = !answer;
    this.#sliders.show(parameters);
    this.#panel.hidden = !question && !answer && this.#sliders.count + measurementCount === 0;
  }

  #reveal(shown: boolean): void {
    element("answer", HTMLElement).hidden = !shown;
    button("reveal").ariaExpanded = String(shown);
    setText("reveal", shown ? "Hide answer" : "Show answer");
  }
}
