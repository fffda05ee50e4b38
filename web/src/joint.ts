import { frozen, guardGetters, guardNames, live, SET_WHOLE } from "./assignments.js";
import type { Motor } from "./definitions.js";
import type { Handle } from "./handle.js";
import { Reply } from "./reply.js";
import type { LinkEnds } from "./reports.js";
import { Thing } from "./thing.js";
import type { Color, ColorLike, Segment, Vec2 } from "./values.js";

export type JointType = "hinge" | "slider" | "weld" | "wheel" | "gear";

/** In the order of the engine's numbers. @internal */
export const JOINT_TYPES: readonly JointType[] = ["hinge", "slider", "weld", "wheel", "gear"];

const NEW_JOINT = "remove the joint and add another";

/** A hinge, slider, weld, wheel or gear. Its properties may be changed between any two steps. */
export class Joint extends Thing {
  readonly #handle: Handle;
  #motor: Required<Motor> | undefined;

  /** @internal */
  constructor(handle: Handle) {
    super(handle, "joint");
    this.#handle = handle;
    if (this.exists) handle.name("joint");
  }

  get type(): JointType {
    return JOINT_TYPES[this.#handle.call("joint.type")];
  }

  /** Unique among joints, unless empty. It can still be read once the joint is gone. */
  get name(): string {
    return this.#handle.name("joint");
  }
  set name(value: string) {
    this.#handle.rename("joint", value);
  }

  /** How many joints were made before this one. */
  get number(): number {
    return this.#handle.call("joint.number");
  }

  /** Its bodies, and its place on each. Those of gears are the bodies' positions. */
  get ends(): Readonly<LinkEnds> {
    return frozen(this.#reply("joint.ends").ends(), "ends");
  }

  /** Where those two places are. */
  get segment(): Segment {
    return this.#reply("joint.segment").segment();
  }

  /** Of unit length, in the world. It is zero unless the joint is a slider or a wheel. */
  get axis(): Readonly<Vec2> {
    return frozen(this.#handle.vector("joint.axis"), "axis");
  }

  /** How far `to` has turned against `from`, or for gears how far it has turned. It never wraps. */
  get angle(): number {
    return this.#handle.call("joint.angle");
  }

  /** How far `to` has slid along the axis. */
  get offset(): number {
    return this.#handle.call("joint.offset");
  }

  /** What it exerts on `to`: the mean over the last step, impulses included. */
  get force(): Readonly<Vec2> {
    return frozen(this.#handle.vector("joint.force"), "force");
  }

  /** Likewise, about its place on `to`. */
  get torque(): number {
    return this.#handle.call("joint.torque");
  }

  /** The least and the most of its angle or offset. With null, it has none. */
  get limits(): readonly [least: number, most: number] | null {
    const numbers = this.#handle.numbers("joint.limits");
    return numbers.length > 0 ? frozen([numbers[0], numbers[1]], "limits", SET_WHOLE) : null;
  }
  set limits(value: ArrayLike<number> | null) {
    this.#handle.setValue("joint.limits=", value);
  }

  /** Null if it has none. Its keys read the present values, and assigning to one takes effect. */
  get motor(): Required<Motor> | null {
    const read = () => this.#handle.json("joint.motor") as Required<Motor> | null;
    if (!read()) return null;
    return (this.#motor ??= live(
      () => ({ speed: null, torque: null, force: null, target: null, ...read() }),
      (motor) => (this.motor = motor),
    ));
  }
  set motor(value: Motor | null) {
    this.#handle.setValue("joint.motor=", value);
  }

  /** Of its spring: torque for each radian, or force for each length. */
  get stiffness(): number {
    return this.#handle.call("joint.stiffness");
  }
  set stiffness(value: number) {
    this.#handle.setNumber("joint.stiffness=", value);
  }

  get damping(): number {
    return this.#handle.call("joint.damping");
  }
  set damping(value: number) {
    this.#handle.setNumber("joint.damping=", value);
  }

  /** Of gears, which mesh anew where they stand if it changes. */
  get ratio(): number {
    return this.#handle.call("joint.ratio");
  }
  set ratio(value: number) {
    this.#handle.setNumber("joint.ratio=", value);
  }

  /** It breaks at any force above this, and gears at a torque. With null, it never does. */
  get strength(): number | null {
    return this.#handle.json("joint.strength") as number | null;
  }
  set strength(value: number | null) {
    this.#handle.setValue("joint.strength=", value);
  }

  /** At its limits. Null goes back to the world's default. */
  get restitution(): number {
    return this.#handle.call("joint.restitution");
  }
  set restitution(value: number | null) {
    this.#handle.setValue("joint.restitution=", value);
  }

  /** Whether the two joined bodies collide. */
  get collides(): boolean {
    return this.#handle.flag("joint.collides");
  }
  set collides(value: boolean) {
    this.#handle.setFlag("joint.collides=", value);
  }

  get color(): Color | null {
    return this.#handle.json("joint.color") as Color | null;
  }
  set color(value: ColorLike | null) {
    this.#handle.setValue("joint.color=", value);
  }

  #reply(operation: string): Reply {
    return new Reply(this.#handle.core, this.#handle.numbers(operation));
  }
}

guardGetters(Joint.prototype, {
  angle: "set motor.target",
  offset: "set motor.target",
  force: "set motor.force",
  torque: "set motor.torque",
  ends: NEW_JOINT,
  axis: NEW_JOINT,
});
guardNames(Joint.prototype, {
  speed: "set motor.speed",
  target: "set motor.target",
  frequency: "set stiffness",
  dampingRatio: "set damping",
  from: NEW_JOINT,
  to: NEW_JOINT,
  at: NEW_JOINT,
});
