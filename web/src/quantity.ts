// Numbers that the engine reads off a world by formula.
import { guardGetters } from "./assignments.js";
import { refuse } from "./errors.js";
import type { Handle } from "./handle.js";
import type { FormulaText } from "./lessons.js";

/** A formula in the time, the parameters and what a world measures, such as "ball.y" or "t > 2". */
export class Quantity {
  readonly #handle: Handle;
  readonly #formula: FormulaText;
  readonly #index: number;

  /** @internal */
  constructor(handle: Handle, formula: FormulaText, index: number) {
    this.#handle = handle;
    this.#formula = formula;
    this.#index = index;
  }

  get formula(): FormulaText {
    return this.#formula;
  }

  /** At present. It is NaN while a thing that it names is not there, and 1 or 0 for a condition. */
  get value(): number {
    return this.#handle.call("quantity.value", this.#index);
  }

  /** Whether it is neither 0 nor NaN. */
  get holds(): boolean {
    return this.#handle.call("quantity.holds", this.#index) !== 0;
  }

  /** In the scene's units, as "m/s". Empty if it has none, or if that cannot be told. */
  get unit(): string {
    return this.#handle.text("quantity.unit", this.#index);
  }
}

/** One number that a run gives. Its world takes it after each step. */
export class Measurement {
  readonly #handle: Handle;
  readonly #index: number;

  /** @internal */
  constructor(handle: Handle, index: number) {
    this.#handle = handle;
    this.#index = index;
  }

  get name(): string {
    return this.#handle.text("measurement.name", this.#index);
  }

  get unit(): string {
    return this.#handle.text("measurement.unit", this.#index);
  }

  /** NaN until there has been something to measure. */
  get value(): number {
    return this.#handle.call("measurement.numbers", this.#index);
  }

  get theory(): number | null {
    return this.#handle.numbers("measurement.numbers", this.#index).at(1) ?? null;
  }
}

guardGetters(Quantity.prototype);
guardGetters(Measurement.prototype);

/** A world's quantities and measurements. The engine compiles each formula once. @internal */
export class Quantities {
  readonly #handle: Handle;
  /** The engine's own, by formula. */
  #indices = new Map<FormulaText, number>();
  #measurements: readonly Measurement[] = Object.freeze([]);

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  get measurements(): readonly Measurement[] {
    const [known, length] = [this.#measurements, this.#handle.call("measurement.count")];
    if (length === known.length) return known;
    const all = Array.from({ length }, (_, i) => known.at(i) ?? new Measurement(this.#handle, i));
    return (this.#measurements = Object.freeze(all));
  }

  of(formula: FormulaText): Quantity {
    return new Quantity(this.#handle, formula, this.indexOf(formula));
  }

  indexOf(formula: unknown): number {
    if (typeof formula !== "string") refuse("formula", "a text", formula);
    let index = this.#indices.get(formula);
    if (index === undefined) {
      this.#handle.core.session.engine.send(formula);
      this.#indices.set(formula, (index = this.#handle.call("addQuantity")));
    }
    return index;
  }

  /** A copy of a world has those of its original. */
  inherit(original: Quantities): void {
    this.#indices = new Map(original.#indices);
  }
}
