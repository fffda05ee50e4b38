import { CaromError, type World } from "../../src/index.js";
import { Run } from "./run.js";

export interface Formulas {
  x: string;
  y: string[];
  theory: string[];
}

/** A column and a unit for each formula, in that order. There are none if one has a mistake. */
export interface CurveData {
  formulas: Formulas;
  columns: number[][];
  units: string[];
  mistake?: string;
  /** Whether there is more of the past to come. */
  isBehind: boolean;
}

/** Beyond them the oldest go, since thinning them would turn a fast wave into a false one. */
const MOST_ROWS = 8192;
/** For a run with no end, in each second of playing. */
const ROWS_A_SECOND = 120;

function strideFor(world: World): number {
  const [{ duration, rate }, speed] = [world, world.playingSpeed()];
  return Math.ceil(duration ? (duration * rate + 1) / MOST_ROWS : (rate * speed) / ROWS_A_SECOND);
}

/** The values of a plot's formulas over a run. What came before it was made is found by repeating that. */
export class Curves {
  readonly #formulas: Formulas;
  readonly #texts: string[];
  readonly #units: string[] = [];
  readonly #mistake: string | undefined;
  /** In steps, between rows. */
  readonly #stride: number;
  #rows: { step: number; values: number[] }[] = [];
  /** How many steps it has seen. */
  #seen = 0;
  #repeat: Run | undefined;

  constructor(formulas: Formulas, world: World) {
    this.#formulas = formulas;
    this.#texts = [formulas.x, ...formulas.y, ...formulas.theory];
    this.#stride = strideFor(world);
    for (const text of this.#texts) {
      try {
        this.#units.push(world.quantity(text).unit);
      } catch (error) {
        if (!(error instanceof CaromError)) throw error;
        this.#mistake ??= `“${text.slice(0, 40)}”: ${error.reason}`;
      }
    }
  }

  /** To be called before each step, since the user may change a moment until it is left. */
  observe({ world, script: { steps: step } }: Run): void {
    if (this.#mistake !== undefined || step > this.#seen) return;
    if (step < this.#seen) {
      this.#rows = this.#rows.filter((row) => row.step < step);
      this.#repeat = undefined;
    }
    this.#seen = step + 1;
    if (step % this.#stride !== 0) return;
    if (this.#rows.push({ step, values: this.#read(world) }) > MOST_ROWS) this.#rows.shift();
  }

  /** Up to the present of that run. It catches up until the `deadline`, in milliseconds. */
  data({ world, script }: Run, deadline: number): CurveData {
    const [formulas, mistake] = [this.#formulas, this.#mistake];
    if (mistake !== undefined)
      return { formulas, columns: [], units: [], mistake, isBehind: false };

    if ((this.#rows.at(0)?.step ?? 0) > script.steps) {
      [this.#rows, this.#seen, this.#repeat] = [[], 0, undefined];
    }
    while (this.#seen < script.steps && performance.now() < deadline) {
      (this.#repeat ??= Run.of(script.text)).follow(script, this.#seen);
      this.observe(this.#repeat);
    }
    const isBehind = this.#seen < script.steps;
    const rows = this.#rows.filter(({ step }) => step < script.steps).map(({ values }) => values);
    if (!isBehind) {
      this.#repeat = undefined;
      rows.push(this.#read(world));
    }
    const columns = this.#texts.map((_, i) => rows.map((row) => row[i]));
    return { formulas, columns, units: this.#units, isBehind };
  }

  #read(world: World): number[] {
    return this.#texts.map((text) => world.quantity(text).value);
  }
}
