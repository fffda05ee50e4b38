import { frozen, guardGetters, guardNames, SET_WHOLE, USE_POSITION } from "./assignments.js";
import type { Harmonic, Pulse } from "./definitions.js";
import type { BodyHandler } from "./events.js";
import type { Handle } from "./handle.js";
import type { Joint } from "./joint.js";
import type { Link } from "./link.js";
import { Reply } from "./reply.js";
import type { BodyContact, BodyForce, EventType, Outline } from "./reports.js";
import { Thing } from "./thing.js";
import {
  toNumber,
  toPoint,
  toVec2,
  type Color,
  type ColorLike,
  type Groups,
  type Vec2,
  type Vec2Like,
} from "./values.js";
import type { LiveVector, PointArguments } from "./vector.js";

/** A vector as one argument or two, and then the point of the world that it acts at, if any. */
export type PushArguments =
  [push: Vec2Like, point?: Vec2Like] | [x: number, y: number, point?: Vec2Like];

const NEW_SHAPE = "for another shape, add another body";

function readPush(field: string, push: PushArguments): [push: Vec2, point: Vec2 | undefined] {
  const vector = toPoint(field, push[0], push[1]);
  const point = push[typeof push[0] === "number" ? 2 : 1];
  return [vector, point === undefined ? undefined : toVec2("point", point)];
}

/** A rigid body. Its properties may be changed between any two steps, but not its outlines. */
export class Body extends Thing {
  readonly #handle: Handle;
  #position: LiveVector | undefined;
  #velocity: LiveVector | undefined;
  #outlines: readonly Outline[] | undefined;

  /** @internal */
  constructor(handle: Handle) {
    super(handle, "body");
    this.#handle = handle;
    if (this.exists) handle.name("body");
  }

  /** Unique among bodies, unless empty. It can still be read once the body is gone. */
  get name(): string {
    return this.#handle.name("body");
  }
  set name(value: string) {
    this.#handle.rename("body", value);
  }

  /** How many bodies were made before this one. */
  get number(): number {
    return this.#handle.call("body.number");
  }

  /** Of the origin of its frame. A change puts it there at once, without sweeping the way. */
  get position(): LiveVector {
    this.#handle.call("body.position"); // Throws if the body is gone.
    return (this.#position ??= this.#handle.liveVector("body.position", "body.position="));
  }
  set position(value: Vec2Like) {
    this.#handle.setVector("body.position=", value);
  }

  /** Of mass, as it is now. */
  get center(): Readonly<Vec2> {
    return frozen(this.#handle.vector("body.center"), "center", "is only read; set position");
  }

  /** Of its centre of mass, in lengths a second. */
  get velocity(): LiveVector {
    this.#handle.call("body.velocity"); // Throws if the body is gone.
    return (this.#velocity ??= this.#handle.liveVector("body.velocity", "body.velocity="));
  }
  set velocity(value: Vec2Like) {
    this.#handle.setVector("body.velocity=", value);
  }

  /** In radians. A change turns it about its position. */
  get angle(): number {
    return this.#handle.call("body.angle");
  }
  set angle(value: number) {
    this.#handle.setNumber("body.angle=", value);
  }

  /** In radians a second. */
  get spin(): number {
    return this.#handle.call("body.spin");
  }
  set spin(value: number) {
    this.#handle.setNumber("body.spin=", value);
  }

  /**
   * Of a disc, which keeps its mass if this changes. Of any other body it is only read: that of the
   * circle about its centre of mass that holds it.
   */
  get radius(): number {
    return this.#handle.call("body.radius");
  }
  set radius(value: number) {
    this.#handle.setNumber("body.radius=", value);
  }

  /** Empty for a disc. Each solid is followed by its holes. */
  get outlines(): readonly Outline[] {
    this.#handle.call("body.number"); // Throws if the body is gone.
    return (this.#outlines ??= frozen(
      this.#reply("body.outlines").all((reply) => reply.outline()),
      "outlines",
    ));
  }

  /** A copy of the points of those outlines, one outline after another, in world coordinates. */
  get corners(): Vec2[] {
    return this.#reply("body.corners").all((reply) => reply.vector());
  }

  /** A change scales the inertia too. */
  get mass(): number {
    return this.#handle.call("body.mass");
  }
  set mass(value: number) {
    this.#handle.setNumber("body.mass=", value);
  }

  /** About its centre of mass. */
  get inertia(): number {
    return this.#handle.call("body.inertia");
  }
  set inertia(value: number) {
    this.#handle.setNumber("body.inertia=", value);
  }

  /** Null goes back to the world's default. */
  get restitution(): number {
    return this.#handle.call("body.restitution");
  }
  set restitution(value: number | null) {
    this.#handle.setValue("body.restitution=", value);
  }

  /** Null goes back to the world's default. */
  get friction(): number {
    return this.#handle.call("body.friction");
  }
  set friction(value: number | null) {
    this.#handle.setValue("body.friction=", value);
  }

  /** Holds it while it is not sliding, and is never below `friction`. Null unsets it. */
  get staticFriction(): number {
    return this.#handle.call("body.staticFriction");
  }
  set staticFriction(value: number | null) {
    this.#handle.setValue("body.staticFriction=", value);
  }

  /** Of the radius × the normal force, as a torque. Null goes back to the world's default. */
  get rollingResistance(): number {
    return this.#handle.call("body.rollingResistance");
  }
  set rollingResistance(value: number | null) {
    this.#handle.setValue("body.rollingResistance=", value);
  }

  /** A belt: its surface runs round it as positive spin would move it. */
  get surfaceSpeed(): number {
    return this.#handle.call("body.surfaceSpeed");
  }
  set surfaceSpeed(value: number) {
    this.#handle.setNumber("body.surfaceSpeed=", value);
  }

  /** A direction in its frame. It blocks only what comes wholly from that side. */
  get oneWay(): Readonly<Vec2> | null {
    return frozen(this.#handle.json("body.oneWay"), "oneWay", SET_WHOLE) as Vec2 | null;
  }
  set oneWay(value: Vec2Like | null) {
    this.#handle.setValue("body.oneWay=", value);
  }

  /** A sensor reports what overlaps it, and pushes nothing. */
  get sensor(): boolean {
    return this.#handle.flag("body.sensor");
  }
  set sensor(value: boolean) {
    this.#handle.setFlag("body.sensor=", value);
  }

  /** Its share of the world's gravity. */
  get gravityScale(): number {
    return this.#handle.call("body.gravityScale");
  }
  set gravityScale(value: number) {
    this.#handle.setNumber("body.gravityScale=", value);
  }

  /** Slows it by this × its velocity, whatever its mass. */
  get linearDrag(): number {
    return this.#handle.call("body.linearDrag");
  }
  set linearDrag(value: number) {
    this.#handle.setNumber("body.linearDrag=", value);
  }

  /** The same for its spin. */
  get spinDrag(): number {
    return this.#handle.call("body.spinDrag");
  }
  set spinDrag(value: number) {
    this.#handle.setNumber("body.spinDrag=", value);
  }

  /** Electric. It acts at the centre of mass. */
  get charge(): number {
    return this.#handle.call("body.charge");
  }
  set charge(value: number) {
    this.#handle.setNumber("body.charge=", value);
  }

  get color(): Color | null {
    return this.#handle.json("body.color") as Color | null;
  }
  set color(value: ColorLike | null) {
    this.#handle.setValue("body.color=", value);
  }

  /** From 0 to 31. */
  get group(): number {
    return this.#handle.call("body.group");
  }
  set group(value: number) {
    this.#handle.setValue("body.group=", value);
  }

  /** Two things pass through each other if either ignores the other's group. */
  get ignores(): Groups {
    return frozen(this.#handle.json("body.ignores"), "ignores", SET_WHOLE) as Groups;
  }
  set ignores(value: Groups) {
    this.#handle.setValue("body.ignores=", value);
  }

  /** Fixing a body stops it, and ends any drive or grab. */
  get fixed(): boolean {
    return this.#handle.flag("body.fixed");
  }
  set fixed(value: boolean) {
    this.#handle.setFlag("body.fixed=", value);
  }

  /** If false, nothing turns it. */
  get rotates(): boolean {
    return this.#handle.flag("body.rotates");
  }
  set rotates(value: boolean) {
    this.#handle.setFlag("body.rotates=", value);
  }

  /** If false it passes through bodies, though not walls or the bounds. */
  get collides(): boolean {
    return this.#handle.flag("body.collides");
  }
  set collides(value: boolean) {
    this.#handle.setFlag("body.collides=", value);
  }

  /** A driven body keeps the velocity and spin that it is given, and nothing pushes it back. */
  get driven(): boolean {
    return this.#handle.flag("body.driven");
  }
  set driven(value: boolean) {
    this.#handle.setFlag("body.driven=", value);
  }

  /** Drives the body along the sum of these terms. */
  get motion(): readonly Readonly<Required<Harmonic<Vec2>>>[] {
    return frozen(this.#handle.json("body.motion"), "motion", SET_WHOLE) as readonly Readonly<
      Required<Harmonic<Vec2>>
    >[];
  }
  set motion(value: readonly Harmonic[]) {
    this.#handle.setValue("body.motion=", value);
  }

  /** Changes the radius that it is drawn with, and no other. */
  get pulse(): Readonly<Required<Pulse>> | null {
    return frozen(this.#handle.json("body.pulse"), "pulse", SET_WHOLE) as Readonly<
      Required<Pulse>
    > | null;
  }
  set pulse(value: Pulse | null) {
    this.#handle.setValue("body.pulse=", value);
  }

  /** Those that end on it. */
  get links(): Link[] {
    return this.#handle.core.rosters.link.list(this.#handle.numbers("body.links"));
  }

  /** Those that hold it. */
  get joints(): Joint[] {
    return this.#handle.core.rosters.joint.list(this.#handle.numbers("body.joints"));
  }

  /** One for each thing that it rests against. */
  get contacts(): BodyContact[] {
    return this.#reply("body.contacts").all((reply) => reply.contact());
  }

  /** Its free-body diagram: the mean forces on it over the last step. It must have a name. */
  get forces(): BodyForce[] {
    return this.#handle.json("body.forces") as BodyForce[];
  }

  /** The bodies that overlap it, if it is a sensor, or else its sensor shapes. */
  get overlaps(): Body[] {
    return this.#handle.core.rosters.body.list(this.#handle.numbers("body.overlaps"));
  }

  /** As `world.on`, for this body's events alone, and as it sees them. */
  on<Name extends EventType>(name: Name | readonly Name[], handler: BodyHandler<Name>): () => void {
    this.#handle.call("body.number"); // Throws if the body is gone.
    return this.#handle.core.events.on(name, handler, this);
  }

  off<Name extends EventType>(name: Name | readonly Name[], handler: BodyHandler<Name>): void {
    this.#handle.core.events.off(name, handler, this);
  }

  /** Acts throughout the next `step`, or for the time that the next `update` lets pass. */
  applyForce(...push: PushArguments): void {
    const [{ x, y }, at] = readPush("force", push);
    const torque = at ? this.#handle.call("body.moment", x, y, at.x, at.y) : 0;
    this.#handle.core.pushes.add(this.#handle, [x, y, torque]);
  }

  /** Lasts as a force does. */
  applyTorque(torque: number): void {
    this.#handle.core.pushes.add(this.#handle, [0, 0, toNumber("torque", torque)]);
  }

  /** Acts at once. */
  applyImpulse(...push: PushArguments): void {
    const [{ x, y }, at] = readPush("impulse", push);
    if (at) this.#handle.call("body.applyImpulseAt", x, y, at.x, at.y);
    else this.#handle.call("body.applyImpulse", x, y);
  }

  /** Acts at once. */
  applyAngularImpulse(impulse: number): void {
    this.#handle.call("body.applyAngularImpulse", toNumber("impulse", impulse));
  }

  /** Draws the point of the body that is now under a pointer after it. It collides on the way. */
  grab(...[first, second]: PointArguments): void {
    const { x, y } = toPoint("pointer", first, second);
    this.#handle.call("body.grab", x, y);
  }

  setPointer(...[first, second]: PointArguments): void {
    this.#handle.setVector("body.pointer=", toPoint("pointer", first, second));
  }

  /** The body flies on at the velocity that it has. Does nothing if it is not held. */
  release(): void {
    this.#handle.call("body.release");
  }

  /** Null, if the body is not held. */
  get pointer(): Readonly<Vec2> | null {
    return frozen(this.#handle.json("body.pointer"), "pointer") as Vec2 | null;
  }

  #reply(operation: string): Reply {
    return new Reply(this.#handle.core, this.#handle.numbers(operation));
  }
}

guardGetters(Body.prototype, {
  center: "set position",
  corners: NEW_SHAPE,
  outlines: NEW_SHAPE,
  pointer: "call setPointer",
});
guardNames(Body.prototype, { ...USE_POSITION, density: "set mass" });
