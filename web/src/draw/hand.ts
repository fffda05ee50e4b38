import type { Body, Target, Vec2, World } from "../index.js";
import { isFree } from "./bodies.js";
import { extentOf, figureOf, minus, rotated } from "./figure.js";
import { clamp } from "./palette.js";

/** What a mouse, a pen or a finger did, and where. */
export interface Gesture extends Vec2 {
  type: "press" | "move" | "lift";
  pointer: number;
  /** How far away a body may be and still be taken. */
  reach: number;
}

/** From pixels to the units of a world that was drawn under `transform`, unless that is flat. */
export function toWorld(gesture: Gesture, transform: DOMMatrix): Gesture | undefined {
  const inverse = transform.inverse();
  const { x, y } = inverse.transformPoint({ x: gesture.x, y: gesture.y });
  const reach = gesture.reach * Math.hypot(inverse.a, inverse.b);
  return isFinite(x + y + reach) ? { ...gesture, x, y, reach } : undefined;
}

/** In seconds: the longest that one move of a pointer is spread over. */
const SLOWEST_MOVE = 0.1;
/** So many find the smallest disc about a pointer that meets a body, to under a pixel. */
const HALVINGS = 6;

interface Grip {
  body: Body;
  /** From the body's centre of mass to the pointer, and the body's angle, as it was taken. */
  offset: Vec2;
  angle: number;
  goal: Vec2;
  stepsToGoal: number;
  /** The step at which the pointer last moved, and how many it had rested before that. */
  movedAt: number;
  pace: number;
}

/**
 * Drags and throws bodies, with any number of pointers. Pointers move once a frame, which may be
 * many steps. Each move is spread over as many steps as the last took, or a thrown body would
 * already have stopped when it is let go.
 */
export class Hand {
  /** Which of the free bodies a pointer may take. */
  mayTake: (body: Body) => unknown = () => true;

  readonly #world: World;
  readonly #grips = new Set<Grip>();
  /** A grip whose pointer has lifted lasts until its body has made the last move. */
  readonly #pressed = new Map<number, Grip>();

  constructor(world: World) {
    this.#world = world;
  }

  get bodies(): Body[] {
    return Array.from(this.#grips, ({ body }) => body);
  }

  /** Those that are down, and have a body. */
  get pointers(): number[] {
    return [...this.#pressed.keys()];
  }

  /** Returns whether the pointer has a body. If the world is not `running`, that is put in place. */
  follow(gesture: Gesture, running: boolean): boolean {
    const { type, pointer, x, y } = gesture;
    if (type === "press") return this.take(this.#nearest(gesture), pointer, { x, y });

    const grip = this.#pressed.get(pointer);
    if (!grip || !this.#check(grip)) return false;
    if (type === "lift") {
      this.#pressed.delete(pointer);
      if (!running) grip.stepsToGoal = 0;
      this.#check(grip);
    } else if (running) {
      const { steps, rate } = this.#world;
      if (steps > grip.movedAt) grip.pace = Math.min(steps - grip.movedAt, rate * SLOWEST_MOVE);
      Object.assign(grip, { goal: { x, y }, stepsToGoal: Math.ceil(grip.pace), movedAt: steps });
    } else {
      this.#place(grip, { x, y });
    }
    return true;
  }

  take(body: Body | undefined, pointer: number, at: Vec2): boolean {
    if (!body) return false;
    body.grab(at);
    const offset = this.#wayBetween(body.center, at);
    const grip = {
      body,
      offset,
      angle: body.angle,
      goal: at,
      stepsToGoal: 0,
      movedAt: this.#world.steps,
      pace: 1,
    };
    this.#grips.add(grip);
    this.#pressed.set(pointer, grip);
    return true;
  }

  /** To be called before each step. */
  pull(): void {
    for (const grip of this.#grips) {
      if (!this.#check(grip) || grip.stepsToGoal === 0) continue;
      const { body, goal } = grip;
      const { x, y } = body.pointer ?? goal;
      const share = 1 / grip.stepsToGoal--;
      body.setPointer(x + (goal.x - x) * share, y + (goal.y - y) * share);
    }
  }

  /** Ends a grip that is done, or whose body was removed, fixed or released by someone else. */
  #check(grip: Grip): boolean {
    const { body } = grip;
    const wanted = grip.stepsToGoal > 0 || [...this.#pressed.values()].includes(grip);
    if (this.#grips.has(grip) && body.exists && body.pointer) {
      if (wanted) return true;
      body.release();
    }
    this.#grips.delete(grip);
    for (const [pointer, held] of this.#pressed) if (held === grip) this.#pressed.delete(pointer);
    return false;
  }

  #place(grip: Grip, at: Vec2): void {
    const { body, offset } = grip;
    const { bounds, size } = this.#world;
    const { angle, radius } = body;
    const figure = figureOf(body);
    // A disc stays under the pointer however it turns.
    const center = minus(at, figure ? rotated(offset, angle - grip.angle) : offset);
    if (bounds.type === "walls") {
      const [low, high] = figure
        ? extentOf(figure, angle)
        : [
            { x: -radius, y: -radius },
            { x: radius, y: radius },
          ];
      for (const axis of ["x", "y"] as const) {
        const [least, most] = [-low[axis], size[axis] - high[axis]];
        center[axis] = least < most ? clamp(center[axis], least, most) : (least + most) / 2;
      }
    }
    body.position = figure ? minus(center, rotated(figure.center, angle)) : center;
    body.setPointer(at);
    grip.stepsToGoal = 0;
  }

  /** By the short way, if the bounds wrap. */
  #wayBetween(from: Vec2, to: Vec2): Vec2 {
    const { bounds, size } = this.#world;
    const { x, y } = minus(to, from);
    if (bounds.type !== "wrap") return { x, y };
    return { x: x - size.x * Math.round(x / size.x), y: y - size.y * Math.round(y / size.y) };
  }

  /** Of several under the pointer, the one on top. Failing any, the nearest within reach. */
  #nearest({ x, y, reach }: Gesture): Body | undefined {
    const foremost = (targets: Target[]) =>
      targets
        .filter(({ body }) => body && isFree(body) && !body.pointer && this.mayTake(body))
        .at(-1)?.body;
    const within = (radius: number) =>
      foremost(this.#world.queryShape({ position: [x, y], radius }));

    const under = foremost(this.#world.queryPoint(x, y));
    if (under || reach === 0) return under;
    let nearest = within(reach);
    let [low, high] = [0, reach];
    for (let halving = 0; nearest && halving < HALVINGS; halving++) {
      const trial = (low + high) / 2;
      const nearer = within(trial);
      if (nearer) [nearest, high] = [nearer, trial];
      else low = trial;
    }
    return nearest;
  }
}
