import { isFree } from "../../src/draw/bodies.js";
import { Hand, type Gesture } from "../../src/draw/hand.js";
import { viewOf } from "../../src/draw/view.js";
import { World, type Energy, type Joint, type Vec2 } from "../../src/index.js";

export interface JointSample {
  /** Its name, or else its type and number. */
  label: string;
  /** Of those two, it has the ones that can change. */
  angle?: number;
  offset?: number;
  force: Vec2;
  torque: number;
}

/** `joints` are by their numbers. */
export type Sample = Energy & { time: number; joints: Partial<Record<number, JointSample>> };

/** The keyboard's way to drag. A nudge is in shares of the view's width, with y down. */
export type Keystroke = { type: "next" | "drop" } | ({ type: "nudge" } & Vec2);

export type Action = Gesture | Keystroke;

/** All that it takes to repeat a run bit for bit. */
export interface Script {
  text: string;
  steps: number;
  /** The sum of the counts of bodies, over the start and every step. */
  bodySteps: number;
  /** The same of joints. */
  jointSteps: number;
  impacts: number;
  /** Each came after that many steps. */
  actions: { step: number; action: Action; running: boolean }[];
}

/** No pointer has this id. */
const KEYBOARD = -2;
/** Only the first of a scene's joints can be plotted. Its table has them all. */
const MOST_JOINTS_SAMPLED = 40;

function sampleJoint(joint: Joint): JointSample {
  const { name, type, number, force, torque } = joint;
  const sample: JointSample = { label: name || `${type} ${number}`, force: { ...force }, torque };
  if (type !== "slider") sample.angle = joint.angle;
  if (type === "slider" || type === "wheel") sample.offset = joint.offset;
  return sample;
}

/** A scene's world, and everything that the user has done to it. */
export class Run {
  readonly world: World;
  readonly hand: Hand;
  readonly script: Script;
  /** The number of the body that the keyboard took last, and where it is being steered to. */
  #steered: { number: number; x: number; y: number } | undefined;
  /** The step at which the scene's duration was up, or its `until` came true. */
  #endedAt: number | undefined;
  /** Kept until the world changes, since measuring may look at every pair of bodies. */
  #sample: Sample | undefined;

  private constructor(world: World, script: Script) {
    this.world = world;
    this.hand = new Hand(world);
    this.script = script;
  }

  static of(text: string): Run {
    const world = new World(text);
    viewOf(world); // It is decided at the start, so that every repeat has the same.
    const { bodyCount: bodySteps, jointCount: jointSteps } = world;
    return new Run(world, { text, steps: 0, bodySteps, jointSteps, impacts: 0, actions: [] });
  }

  /** Only while the hand is empty, since its grips are not copied. */
  copy(): Run {
    const copy = new Run(this.world.copy(), { ...this.script, actions: [...this.script.actions] });
    copy.#steered = this.#steered && { ...this.#steered };
    copy.#endedAt = this.#endedAt;
    return copy;
  }

  /** Whether the last step ended the scene. It may go on all the same. */
  get isAtEnd(): boolean {
    return this.#endedAt === this.script.steps;
  }

  get sample(): Sample {
    if (this.#sample) return this.#sample;
    const { time, energy, joints } = this.world;
    const sampled = joints.filter(({ number }) => number < MOST_JOINTS_SAMPLED);
    const entries = sampled.map((joint) => [joint.number, sampleJoint(joint)] as const);
    return (this.#sample = { time, ...energy, joints: Object.fromEntries(entries) });
  }

  step(): void {
    this.#sample = undefined;
    this.hand.pull();
    this.script.steps++;
    if (this.#endedAt !== undefined) this.world.step();
    else if (this.#stepTowardEnd()) this.#endedAt = this.script.steps;
    this.script.impacts = this.world.impactCount;
    this.script.bodySteps += this.world.bodyCount;
    this.script.jointSteps += this.world.jointCount;
  }

  /** Goes on as a longer `script` did, up to the last of its actions at that step. */
  follow({ actions }: Script, step: number): void {
    for (;;) {
      const next = actions.at(this.script.actions.length);
      if (next?.step === this.script.steps) this.act(next.action, next.running);
      else if (this.script.steps < step) this.step();
      else return;
    }
  }

  act(action: Action, running: boolean): void {
    this.#sample = undefined;
    this.script.actions.push({ step: this.script.steps, action, running });
    if ("pointer" in action) this.hand.follow(action, running);
    else this.#steer(action, running);
  }

  /** Returns whether that is reached. */
  #stepTowardEnd(): boolean {
    const { world } = this;
    const { until, duration, rate } = world;
    if (!until) world.step();
    else if (world.stepUntil(until)) return true;
    return duration !== null && this.script.steps >= Math.round(duration * rate);
  }

  #steer(key: Keystroke, running: boolean): void {
    const last = this.#steered;
    if (last) {
      if (key.type === "nudge") {
        const { width } = viewOf(this.world);
        last.x += key.x * width;
        last.y += key.y * width * (this.world.y === "up" ? -1 : 1);
      }
      const type = key.type === "nudge" ? "move" : "lift";
      this.hand.follow({ type, pointer: KEYBOARD, x: last.x, y: last.y, reach: 0 }, running);
    }
    if (key.type !== "next") return;

    const free = this.world.bodies.filter((body) => isFree(body) && !body.pointer);
    const after = last?.number ?? -1;
    const body = free.find(({ number }) => number > after) ?? free.at(0);
    if (!body) return;
    this.#steered = { number: body.number, ...body.center };
    this.hand.take(body, KEYBOARD, body.center);
  }
}
