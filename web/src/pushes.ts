import type { Core } from "./core.js";
import type { Handle } from "./handle.js";

/** A force, and a torque. @internal */
export type Push = readonly [x: number, y: number, torque: number];

/** The sum for each body, by its id. */
type Batch = Map<number, Push>;

const NONE: Push = [0, 0, 0];

/** `share` of the way from one batch to another. What is the same in both stays so, to the bit. */
function mix(from: Batch, to: Batch, share: number): Batch {
  if (share >= 1) return to;
  const mixed: Batch = new Map();
  for (const id of new Set([...from.keys(), ...to.keys()])) {
    const [a, b] = [from.get(id) ?? NONE, to.get(id) ?? NONE];
    const part = (at: number) => a[at] + (b[at] - a[at]) * share;
    mixed.set(id, [part(0), part(1), part(2)]);
  }
  return mixed;
}

/**
 * The user's forces and torques, until the steps that they act in. Those of a frame act for the
 * time that its update lets pass, which may be part of a step or several. So each step gets the mean
 * over the frames that share it.
 * @internal
 */
export class Pushes {
  /**
   * Tells apart the places that a program pushes from, such as a frame and a click. Only what comes
   * from the same one as an update lasts through that. All else acts for one step.
   */
  occasion = (): string => "frame";

  readonly #core: Core;
  #waiting = new Map<string, Batch>();
  /** Over the part of the next step that updates have already let pass. */
  #mean: Batch = new Map();

  constructor(core: Core) {
    this.#core = core;
  }

  get areWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  add(body: Handle, [x, y, torque]: Push): void {
    const occasion = this.#occasion();
    const batch = this.#waiting.get(occasion) ?? new Map<number, Push>();
    const before = batch.get(body.id) ?? NONE;
    const sum: Push = [before[0] + x, before[1] + y, before[2] + torque];
    body.call("body.checkPush", ...sum);
    this.#waiting.set(occasion, batch.set(body.id, sum));
  }

  /** Gives all that is waiting to the engine, for its next step. */
  handOver(): void {
    for (const [occasion, batch] of this.#waiting) {
      this.#waiting.delete(occasion);
      this.#apply(batch);
    }
  }

  /** Makes the `due` steps of an update, which goes from one share of a step to another. */
  spread(due: number, from: number, to: number, step: () => void): void {
    const occasion = this.#occasion();
    const frame = this.#waiting.get(occasion) ?? new Map<number, Push>();
    this.#waiting.delete(occasion);
    if (due === 0) {
      if (to > from) this.#mean = mix(this.#mean, frame, 1 - from / to);
      return;
    }
    const first = mix(this.#mean, frame, 1 - from);
    this.#mean = frame;
    for (let made = 0; made < due; made++) {
      this.#apply(made === 0 ? first : frame);
      step();
    }
  }

  /** A copy of a world takes the ids of its original. */
  inherit(original: Pushes): void {
    this.#waiting = new Map(Array.from(original.#waiting, ([key, batch]) => [key, new Map(batch)]));
    this.#mean = original.#mean;
  }

  #occasion(): string {
    return this.#core.events.areBeingTold ? "handler" : this.occasion();
  }

  #apply(batch: Batch): void {
    const { engine, address } = this.#core.session;
    for (const [id, push] of batch) engine.call("body.push", address, id, ...push);
  }
}
