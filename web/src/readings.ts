import { frozen, guardGetters, SET_IN_SCENE } from "./assignments.js";
import type { Body } from "./body.js";
import { deliver, type Bytes, type Floats } from "./bulk.js";
import type { Core } from "./core.js";
import type { Ray, ShapeDef } from "./definitions.js";
import { refuse } from "./errors.js";
import type { Emitter, Force, Wall } from "./fixtures.js";
import type { Handle } from "./handle.js";
import type { Joint } from "./joint.js";
import type { FormulaText, Lesson, Parameter, Plot, UnitNames, Units } from "./lessons.js";
import type { Link } from "./link.js";
import type { Measurement, Quantity } from "./quantity.js";
import { Reply } from "./reply.js";
import type {
  Break,
  Energy,
  Impact,
  RayHit,
  Summary,
  Target,
  Warning,
  WorldEvent,
} from "./reports.js";
import type { Roster } from "./roster.js";
import type { YAxis } from "./scene.js";
import {
  isObject,
  toNumber,
  toPoint,
  toVec2,
  type Box,
  type BoxLike,
  type ColorLike,
  type Vec2,
  type Vec2Like,
} from "./values.js";
import type { PointArguments } from "./vector.js";

/** The half of a `World` that only reads it. */
export abstract class Readings {
  readonly #core: Core;
  readonly #handle: Handle;
  #knownLesson: Lesson | undefined;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
    this.#handle = core.handle;
  }

  // Contents, in order of creation. A list stays as it is while things are added and removed.

  get bodies(): readonly Body[] {
    return this.#core.rosters.body.all();
  }

  get links(): readonly Link[] {
    return this.#core.rosters.link.all();
  }

  get joints(): readonly Joint[] {
    return this.#core.rosters.joint.all();
  }

  get walls(): readonly Wall[] {
    return this.#core.rosters.wall.all();
  }

  get forces(): readonly Force[] {
    return this.#core.rosters.force.all();
  }

  get emitters(): readonly Emitter[] {
    return this.#core.rosters.emitter.all();
  }

  get bodyCount(): number {
    return this.#handle.call("body.count");
  }

  findBody(name: string): Body | undefined {
    return this.#find(this.#core.rosters.body, "body.find", name);
  }

  get linkCount(): number {
    return this.#handle.call("link.count");
  }

  findLink(name: string): Link | undefined {
    return this.#find(this.#core.rosters.link, "link.find", name);
  }

  get jointCount(): number {
    return this.#handle.call("joint.count");
  }

  findJoint(name: string): Joint | undefined {
    return this.#find(this.#core.rosters.joint, "joint.find", name);
  }

  /** The bodies that are held by a pointer. */
  get grabbed(): Body[] {
    return this.#core.rosters.body.list(this.#handle.numbers("grabbed"));
  }

  // What its scene says for a lesson

  /** Which way y grows in pictures. */
  get y(): YAxis {
    return this.#lesson.y;
  }

  get units(): Readonly<Units> {
    return this.#lesson.units;
  }

  /** @internal */
  unitNames(): UnitNames {
    return this.#handle.json("unitNames") as UnitNames;
  }

  /**
   * What a picture shows if there is no `view`: the area, unless a scene's text does not suit that.
   * It is decided when it is first asked for.
   * @internal
   */
  usualView(): Box {
    const core = this.#core;
    return (core.usualView ??= this.#handle.json(
      core.session.hasLines ? "usualView" : "area",
    ) as Box);
  }

  /** The `speed`, or one at which a scene that has none can be watched. @internal */
  playingSpeed(): number {
    return this.#handle.call("playingSpeed");
  }

  /** By name, with the values that the world was built from. */
  get parameters(): Readonly<Record<string, Readonly<Parameter>>> {
    return this.#lesson.parameters;
  }

  /** Of a run. It is for the program to stop then. */
  get duration(): number | null {
    return this.#lesson.duration;
  }

  /** A condition that ends a run sooner, for `stepUntil`. Empty if there is none. */
  get until(): FormulaText {
    return this.#lesson.until;
  }

  /** The scene's time that `update` plays in one second. */
  get speed(): number {
    return this.#lesson.speed;
  }

  get plots(): readonly Plot[] {
    return this.#lesson.plots;
  }

  get question(): string {
    return this.#lesson.question;
  }

  get answer(): string {
    return this.#lesson.answer;
  }

  /** What the scene or a later definition says that its author may not have meant. */
  get sceneWarnings(): string[] {
    const warnings = this.#handle.json("sceneWarnings") as string[];
    if (this.#core.session.hasLines) return warnings;
    return warnings.map((warning) => warning.replace(/^.*?:1:\d+: /, ""));
  }

  // Measurements

  /** Throws if the formula is broken, or names what the world neither has nor emits. */
  quantity(formula: FormulaText): Quantity {
    return this.#core.quantities.of(formula);
  }

  /** The scene's, and then those that were added. */
  get measurements(): readonly Measurement[] {
    return this.#core.quantities.measurements;
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.#handle.call("time");
  }

  get steps(): number {
    return this.#handle.call("steps");
  }

  /** Of the last step, in time order. */
  get impacts(): readonly Impact[] {
    return this.#core.records.impacts();
  }

  /** The links and then the joints that broke in the last step. */
  get breaks(): readonly Break[] {
    return this.#core.records.breaks();
  }

  /** All that happened in the last step, in time order. It is empty unless they were asked for. */
  get events(): readonly WorldEvent[] {
    return this.#core.records.events();
  }

  /** Since the start. A pair's impact counts once, and lasting contact not at all. */
  get impactCount(): number {
    return this.#handle.call("impactCount");
  }

  get momentum(): Vec2 {
    return this.#handle.vector("momentum");
  }

  /** The mean since the start: force for each length of the bounds. Zero if they are open. */
  get pressure(): number {
    return this.#handle.call("pressure");
  }

  get energy(): Energy {
    return this.#handle.json("energy") as Energy;
  }

  /** Of the whole physical state, as 16 hexadecimal digits. It is the same on every platform. */
  get hash(): string {
    const [hash] = new BigUint64Array(this.#handle.bytes("hash").slice().buffer);
    return hash.toString(16).padStart(16, "0");
  }

  get warnings(): Warning[] {
    return this.#handle.json("warnings") as Warning[];
  }

  /** What `carom run --json` prints, as an object. */
  summary(): Summary {
    return JSON.parse(this.summaryJson()) as Summary;
  }

  /** The same as text, byte for byte. */
  summaryJson(): string {
    return this.#handle.text("summary");
  }

  /** A table of `carom run`, in UTF-8: first its header, and then its rows for each step. @internal */
  tablePart(
    table: "trace" | "momenta" | "collisions" | "ledger" | "joints",
    part: "header" | "rows",
  ): Uint8Array<ArrayBuffer> {
    return this.#handle.bytes(`${table}.${part}`).slice();
  }

  // Queries

  /** What covers the point: each shape of each body, then each segment of each wall, then solid links. */
  queryPoint(...[first, second]: PointArguments): Target[] {
    const { x, y } = toPoint("point", first, second);
    return this.#reply("queryPoint", x, y).all((reply) => reply.target());
  }

  /** What meets the box, in the same order. */
  queryBox(box: BoxLike): Target[] {
    this.#handle.send({ box: (box as BoxLike | undefined) ?? null });
    return this.#reply("queryBox").all((reply) => reply.target());
  }

  /** What meets the shape, whose `position` and `angle` are in the world, in the same order. */
  queryShape(shape: ShapeDef): Target[] {
    if (!isObject(shape)) refuse("shape", "an object {...}", shape);
    this.#handle.send(shape);
    return this.#reply("queryShape").all((reply) => reply.target());
  }

  /** The first body, wall, solid link or walled bound on the way. */
  castRay(ray: Ray): RayHit | undefined {
    this.#handle.send(ray);
    return this.#reply("castRay")
      .all((reply) => reply.rayHit())
      .at(0);
  }

  /** Links of any kind within `reach` of a point, or of a stroke such as a pointer's last move. */
  queryLinks(
    ...[from, to, reach = 0]:
      [point: Vec2Like, reach: number] | [from: Vec2Like, to: Vec2Like, reach?: number]
  ): Link[] {
    const { link } = this.#core.rosters;
    if (typeof to !== "object") {
      const { x, y } = toVec2("point", from);
      return link.list(this.#handle.numbers("queryLinks", x, y, toNumber("reach", to)));
    }
    const [a, b] = [toVec2("from", from), toVec2("to", to)];
    return link.list(
      this.#handle.numbers("queryLinksAlong", a.x, a.y, b.x, b.y, toNumber("reach", reach)),
    );
  }

  // Bulk reads, in the order of `bodies`, `links` or `joints`. Each copies to a new array or to the start of
  // `out`, and returns what it filled. A `blend` below 1 reads that far through the last step.

  /** x and y for each body. */
  readPositions<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readPositions", toNumber("blend", blend)), out);
  }

  /** The same for centres of mass. */
  readCenters<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readCenters", toNumber("blend", blend)), out);
  }

  readAngles<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readAngles", toNumber("blend", blend)), out);
  }

  /** x and y for each body. */
  readVelocities<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readVelocities"), out);
  }

  readSpins<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readSpins"), out);
  }

  readRadii<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readRadii"), out);
  }

  readMasses<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readMasses"), out);
  }

  /** Red, green, blue and alpha for each body. One that has no colour reads as `fallback`. */
  readColors<Out extends Bytes = Uint8Array>(
    out?: Out | null,
    fallback: ColorLike = "transparent",
  ): Out {
    return deliver(this.#handle.send({ fallback }).bytes("readColors"), out);
  }

  /** The radii with their pulses, and never below 0. */
  readDrawnRadii<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readDrawnRadii", toNumber("blend", blend)), out);
  }

  /** With ramps and fading. A body with no colour takes one from `palette` by its number, or white. */
  readDrawnColors<Out extends Bytes = Uint8Array>(
    out?: Out | null,
    palette: readonly ColorLike[] = [],
    blend = 1,
  ): Out {
    toNumber("blend", blend);
    return deliver(this.#handle.send({ palette }).bytes("readDrawnColors", blend), out);
  }

  /** x and y of `from`, then of `to`, for each link. */
  readLinkSegments<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readLinkSegments", toNumber("blend", blend)), out);
  }

  /** Places in `LINK_TYPES`: 0 for a spring, 1 for a rod and 2 for a rope. */
  readLinkTypes<Out extends Bytes = Uint8Array>(out?: Out | null): Out {
    return deliver(this.#handle.bytes("readLinkTypes"), out);
  }

  readLinkTensions<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readLinkTensions"), out);
  }

  readLinkRestLengths<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readLinkRestLengths"), out);
  }

  readLinkThicknesses<Out extends Floats = Float64Array>(out?: Out | null): Out {
    return deliver(this.#handle.numbers("readLinkThicknesses"), out);
  }

  /** As `readColors`. */
  readLinkColors<Out extends Bytes = Uint8Array>(
    out?: Out | null,
    fallback: ColorLike = "transparent",
  ): Out {
    return deliver(this.#handle.send({ fallback }).bytes("readLinkColors"), out);
  }

  /** x and y of its place on `from`, then on `to`, for each joint. */
  readJointSegments<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readJointSegments", toNumber("blend", blend)), out);
  }

  /** x and y for each joint. */
  readJointAxes<Out extends Floats = Float64Array>(out?: Out | null, blend = 1): Out {
    return deliver(this.#handle.numbers("readJointAxes", toNumber("blend", blend)), out);
  }

  get #lesson(): Lesson {
    if (this.#knownLesson) return this.#knownLesson;
    const lesson = this.#handle.json("lesson") as Lesson;
    const parameters = Object.fromEntries(
      Object.values(lesson.parameters).map((parameter) => [parameter.name, parameter]),
    );
    return (this.#knownLesson = frozen(
      { ...lesson, parameters },
      "",
      `is only read; ${SET_IN_SCENE}`,
    ));
  }

  #find<T>(roster: Roster<T>, operation: string, name: unknown): T | undefined {
    const id = this.#handle.send({ name: name ?? null }).call(operation);
    return id ? roster.get(id) : undefined;
  }

  #reply(operation: string, ...numbers: number[]): Reply {
    return new Reply(this.#core, this.#handle.numbers(operation, ...numbers));
  }
}

const OF_THE_SCENE = "y units parameters duration until speed plots question answer".split(" ");
guardGetters(Readings.prototype, {
  ...Object.fromEntries(OF_THE_SCENE.map((key) => [key, SET_IN_SCENE])),
  events: "call setEvents",
  measurements: "call addMeasurement",
});
