import { isFree } from "../../src/draw/bodies.js";
import { Hand, type Gesture } from "../../src/draw/hand.js";
import { viewOf } from "../../src/draw/painter.js";
import { World, type Body, type Energy, type Vec2 } from "../../src/index.js";

export type Sample = Energy & { time: number };

/** The keyboard's way to drag. A nudge is in shares of the view's width. */
export type Keystroke = { type: "next" | "drop" } | ({ type: "nudge" } & Vec2);

export type Action = Gesture | Keystroke;

/** All that it takes to repeat a run bit for bit. */
export interface Script {
  text: string;
  steps: number;
  /** The sum of the counts of bodies, over the start and every step. */
  bodySteps: number;
  /** Each came after that many steps. */
  actions: { step: number; action: Action; running: boolean }[];
}

/** No pointer has this id. */
const KEYBOARD = -2;

/** A scene's world, and everything that the user has done to it. */
export class Run {
  readonly world: World;
  readonly hand: Hand;
  readonly script: Script;
  /** The body that the keyboard took last, and where it is being steered to. */
  #steered: { body: Body; x: number; y: number } | undefined;
  /** Kept until the world changes, since measuring may look at every pair of bodies. */
  #sample: Sample | undefined;

  constructor(text: string) {
    this.world = new World(text);
    this.hand = new Hand(this.world);
    this.script = { text, steps: 0, bodySteps: this.world.bodyCount, actions: [] };
  }

  get sample(): Sample {
    return (this.#sample ??= { time: this.world.time, ...this.world.energy });
  }

  step(): void {
    this.#sample = undefined;
    this.hand.pull();
    this.world.step();
    this.script.steps++;
    this.script.bodySteps += this.world.bodyCount;
  }

  act(action: Action, running: boolean): void {
    this.#sample = undefined;
    this.script.actions.push({ step: this.script.steps, action, running });
    if ("pointer" in action) this.hand.follow(action, running);
    else this.#steer(action, running);
  }

  #steer(key: Keystroke, running: boolean): void {
    const last = this.#steered;
    if (last) {
      if (key.type === "nudge") {
        const { width } = viewOf(this.world);
        last.x += key.x * width;
        last.y += key.y * width;
      }
      const type = key.type === "nudge" ? "move" : "lift";
      this.hand.follow({ type, pointer: KEYBOARD, x: last.x, y: last.y, reach: 0 }, running);
    }
    if (key.type !== "next") return;

    const free = this.world.bodies.filter((body) => isFree(body) && !body.pointer);
    const after = last?.body.exists ? last.body.number : -1;
    const body = free.find(({ number }) => number > after) ?? free.at(0);
    if (!body) return;
    this.#steered = { body, ...body.center };
    this.hand.take(body, KEYBOARD, body.center);
  }
}
