import { Run, type Script } from "./run.js";

/** Bounds on the memory that copies take. */
const MOST_COPIES = 32;
const MOST_BODIES_AND_LINKS = 200_000;

/** Brings back any step of a run, by repeating it from the last copy before that. */
export class History {
  /** In order of time. */
  #copies: Run[] = [];
  /** In steps. It doubles whenever the copies are too many, and every other one goes. */
  #spacing: number;
  /** Of the run that went furthest. */
  #script: Script;
  #isRewound = false;

  constructor({ script, world }: Run) {
    this.#script = script;
    this.#spacing = Math.ceil(world.rate * world.playingSpeed());
  }

  get end(): number {
    return this.#script.steps;
  }

  get isRewound(): boolean {
    return this.#isRewound;
  }

  /** To be called after each step. */
  note(run: Run): void {
    const { world, hand, script } = run;
    const due = (this.#copies.at(-1)?.script.steps ?? 0) + this.#spacing;
    if (script.steps < due || hand.bodies.length > 0) return;
    const room = Math.min(MOST_COPIES, MOST_BODIES_AND_LINKS / (world.bodyCount + world.linkCount));
    if (room < 1) return;
    this.#copies.push(run.copy());
    if (this.#copies.length <= room) return;
    this.#copies = this.#copies.filter((_, i) => i % 2 === 1);
    this.#spacing *= 2;
  }

  /** The run as it stood at that step. It may be made from the `present` one, which is given up. */
  recall(wanted: number, present: Run): Run {
    const step = Math.min(wanted, this.end);
    const copy = this.#copies.filter(({ script }) => script.steps <= step).at(-1);
    const { steps } = present.script;
    const isNearer = steps <= step && steps >= (copy?.script.steps ?? 0);
    const run = isNearer ? present : (copy?.copy() ?? Run.of(this.#script.text));
    run.follow(this.#script, step);
    this.#isRewound = run.script !== this.#script;
    return run;
  }

  /** A run is about to change. If it was rewound, its old future is forgotten. */
  resume(run: Run): void {
    if (!this.#isRewound) return;
    this.#isRewound = false;
    this.#script = run.script;
    this.#copies = this.#copies.filter(({ script }) => script.steps <= run.script.steps);
    // The pointers that held bodies at that time have long been lifted.
    for (const pointer of run.hand.pointers) {
      run.act({ type: "lift", pointer, x: 0, y: 0, reach: 0 }, true);
    }
  }
}
