import { frozen, guardGetters, guardNames, SET_IN_SCENE } from "./assignments.js";
import type { Body } from "./body.js";
import type { BlobDef, ChainDef, ClothDef, RowDef } from "./builders.js";
import { Core } from "./core.js";
import type {
  AttractorDef,
  BodyDef,
  BoxDef,
  CapsuleDef,
  CoulombDef,
  DiscDef,
  DragDef,
  ElectricDef,
  EmitterDef,
  FluidDef,
  FormulaDef,
  GearDef,
  GravitationDef,
  HingeDef,
  JointDef,
  LennardJonesDef,
  MagneticDef,
  PolygonDef,
  RodDef,
  RopeDef,
  ScatterDef,
  SliderDef,
  SpringDef,
  WallDef,
  WeldDef,
  WheelDef,
  WindDef,
} from "./definitions.js";
import { ready } from "./engine.js";
import { refuse } from "./errors.js";
import type { Handler } from "./events.js";
import type {
  Attractor,
  Coulomb,
  Drag,
  Electric,
  Emitter,
  Fluid,
  Force,
  Formula,
  Gravitation,
  LennardJones,
  Magnetic,
  Wall,
  Wind,
} from "./fixtures.js";
import type { Handle } from "./handle.js";
import { JOINT_TYPES, type Joint, type JointType } from "./joint.js";
import type { FormulaText, MeasurementDef, WithFormulas } from "./lessons.js";
import type { Link } from "./link.js";
import { Look } from "./look.js";
import type { Pushes } from "./pushes.js";
import { Quantity, type Measurement } from "./quantity.js";
import { Readings } from "./readings.js";
import type { EventType, Parts } from "./reports.js";
import type { Overlays, Scene, SceneOptions, Settings, Theme, Trails } from "./scene.js";
import { Session } from "./session.js";
import { Thing } from "./thing.js";
import {
  toFlag,
  toNumber,
  type Box,
  type BoxLike,
  type Color,
  type ColorLike,
  type Vec2Like,
} from "./values.js";
import type { LiveVector } from "./vector.js";

/**
 * Bodies, links, joints, walls and forces, and the time that has passed for them. A bad value throws a
 * `CaromError` and changes nothing. Nothing needs to be freed.
 */
export class World extends Readings {
  readonly #core: Core;
  readonly #handle: Handle;
  readonly #gravity: LiveVector;
  /** Of which only the gravity and the materials ever change. */
  readonly #firstSettings: Settings;
  #look: Look;
  #blend = 1;
  /** In milliseconds. */
  #lastUpdate: number | undefined;

  /** Makes a world from a scene: an object, or the text of a scene file or a saved run. */
  static async create(
    scene?: WithFormulas<Scene> | string,
    options?: SceneOptions,
  ): Promise<World> {
    await ready();
    return new this(scene, options);
  }

  /** The same at once, after `await ready()`. A mistake in the scene throws a `SceneError`. */
  constructor(scene: WithFormulas<Scene> | string = {}, options: SceneOptions = {}) {
    const core = new Core(scene instanceof Session ? scene : Session.open(scene, options));
    super(core);
    core.world = this;
    this.#core = core;
    this.#handle = core.handle;
    this.#gravity = core.handle.liveVector("gravity", "gravity=");
    this.#firstSettings = this.settings;
    this.#look = new Look(core);
  }

  /** @internal */
  static pushesOf(world: World): Pushes {
    return world.#core.pushes;
  }

  /** An independent world that runs on bit for bit like this one. It has no handlers. */
  copy(): World {
    const copy = new World(this.#core.session.copy() as Scene);
    copy.#core.inherit(this.#core);
    copy.#blend = this.#blend;
    copy.#look = new Look(copy.#core, this.#look.plain);
    return copy;
  }

  /**
   * All that there is to this world, as text for `World.create` or the `carom` command. The run then
   * goes on bit for bit as it would have. Handlers and your own data on bodies are left out.
   */
  saveRun(): string {
    // The engine saves only forces that it has been given, and those last for one step.
    const saved = this.#core.pushes.areWaiting ? World.prototype.copy.call(this) : this;
    const { handle, pushes } = saved.#core;
    pushes.handOver();
    return handle.send(this.#look.plain).text("saveRun");
  }

  // Time

  /** Advances by 1 / `rate` seconds, and then calls the handlers. */
  step(): void {
    this.#core.step();
    this.#blend = 1;
  }

  /**
   * Makes one step, or the part of it up to the true moment at which the condition turns true.
   * Returns whether it did.
   */
  stepUntil(condition: Quantity | FormulaText): boolean {
    const formula = condition instanceof Quantity ? condition.formula : condition;
    const isMet = this.#core.step(this.#core.quantities.indexOf(formula));
    this.#blend = 1;
    return isMet;
  }

  /**
   * Lets `seconds` pass, or else the real time since the last update, and makes the steps that fall
   * due at the scene's `speed`. Returns how many those were.
   */
  update(seconds?: number): number {
    this.#core.events.checkIdle();
    const now = performance.now();
    seconds ??= (now - (this.#lastUpdate ?? now)) / 1000;
    const from = this.#handle.call("clock.blend");
    const due = this.#handle.call("clock.advance", toNumber("seconds", seconds));
    this.#lastUpdate = now;
    const to = this.#handle.call("clock.blend");
    this.#core.pushes.spread(due, from, to, () => {
      this.step();
    });
    this.#blend = to;
    return due;
  }

  /** How far through the last step to draw, from 0 to 1. It is 1 after `step`. */
  get blend(): number {
    return this.#blend;
  }

  /** The seconds that updates have left out, for being beyond `catchUp`. */
  get dropped(): number {
    return this.#handle.call("clock.dropped");
  }

  /**
   * Calls `handler` after each step, once for each event of that type or those types, in time order.
   * It may add and remove anything. Returns a function that ends this.
   */
  on<Name extends EventType>(name: Name | readonly Name[], handler: Handler<Name>): () => void {
    return this.#core.events.on(name, handler);
  }

  off<Name extends EventType>(name: Name | readonly Name[], handler: Handler<Name>): void {
    this.#core.events.off(name, handler);
  }

  /** Whether each step lists its `events`. Handlers work either way. */
  setEvents(events: boolean): void {
    this.#core.events.areAskedFor = toFlag("events", events) === 1;
  }

  // How the scene's author wants it shown. These are for whoever draws; the physics ignores them.
  // Each takes what a scene does, and its parts may be changed in place.

  get title(): string {
    return this.#look.title;
  }
  set title(value: string) {
    this.#look.set("title", value);
  }

  get background(): Color | null {
    return this.#look.background;
  }
  set background(value: ColorLike | null) {
    this.#look.set("background", value);
  }

  /** What to draw; the world's area if null. */
  get view(): Box | null {
    return this.#look.view;
  }
  set view(value: BoxLike | null) {
    this.#look.set("view", value);
  }

  get overlays(): Overlays {
    return this.#look.overlays;
  }
  set overlays(value: Partial<Overlays>) {
    this.#look.set("overlays", value);
  }

  get theme(): Theme {
    return this.#look.theme;
  }
  set theme(value: Theme) {
    this.#look.set("theme", value);
  }

  /** The time between the images that bodies leave behind; none if 0. */
  get strobe(): number {
    return this.#look.strobe;
  }
  set strobe(value: number) {
    this.#look.set("strobe", value);
  }

  get trails(): Trails {
    return this.#look.trails;
  }
  set trails(value: number | { seconds: number; bodies?: readonly (Body | string)[] }) {
    this.#look.setTrails(value);
  }

  // Settings

  get settings(): Settings {
    const events = this.#core.events.areAskedFor;
    return frozen({ ...(this.#handle.json("settings") as Settings), events }, "");
  }

  get size(): Settings["size"] {
    return this.#firstSettings.size;
  }

  get bounds(): Settings["bounds"] {
    return this.#firstSettings.bounds;
  }

  get rate(): number {
    return this.#firstSettings.rate;
  }

  get gravity(): LiveVector {
    return this.#gravity;
  }
  set gravity(value: Vec2Like) {
    this.#handle.setVector("gravity=", value);
  }

  /** Of every surface that has none of its own. */
  get restitution(): number {
    return this.settings.restitution;
  }
  set restitution(value: number) {
    this.#handle.setNumber("restitution=", value);
  }

  /** Of every surface that has none of its own. */
  get friction(): number {
    return this.settings.friction;
  }
  set friction(value: number) {
    this.#handle.setNumber("friction=", value);
  }

  /** Of every surface that has neither kind of friction of its own. */
  get staticFriction(): number | null {
    return this.settings.staticFriction;
  }
  set staticFriction(value: number | null) {
    this.#handle.setValue("staticFriction=", value);
  }

  /** Of every surface that has none of its own. */
  get rollingResistance(): number {
    return this.settings.rollingResistance;
  }
  set rollingResistance(value: number) {
    this.#handle.setNumber("rollingResistance=", value);
  }

  // Contents. Each call adds all of its parts, or throws and adds none.

  addDisc(def: WithFormulas<DiscDef> = {}): Body {
    return this.#addBody("addDisc", def);
  }

  addBox(def: WithFormulas<BoxDef>): Body {
    return this.#addBody("addBox", def);
  }

  addPolygon(def: WithFormulas<PolygonDef>): Body {
    return this.#addBody("addPolygon", def);
  }

  addCapsule(def: WithFormulas<CapsuleDef>): Body {
    return this.#addBody("addCapsule", def);
  }

  /** Of any shape, or a compound of several. */
  addBody(def: WithFormulas<BodyDef> = {}): Body {
    return this.#addBody("addBody", def);
  }

  /** Adds all of the bodies, or throws if they do not fit. */
  scatter(def: WithFormulas<ScatterDef> = {}): Body[] {
    return this.#core.rosters.body.list(this.#core.add("scatter", def));
  }

  addRow(def: WithFormulas<RowDef>): Body[] {
    return this.#core.rosters.body.list(this.#core.add("addRow", def));
  }

  addSpring(def: WithFormulas<SpringDef>): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addSpring", def)[0]);
  }

  addRod(def: WithFormulas<RodDef>): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addRod", def)[0]);
  }

  addRope(def: WithFormulas<RopeDef>): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addRope", def)[0]);
  }

  addHinge(def: WithFormulas<HingeDef>): Joint {
    return this.addJoint("hinge", def);
  }

  addSlider(def: WithFormulas<SliderDef>): Joint {
    return this.addJoint("slider", def);
  }

  addWeld(def: WithFormulas<WeldDef>): Joint {
    return this.addJoint("weld", def);
  }

  addWheel(def: WithFormulas<WheelDef>): Joint {
    return this.addJoint("wheel", def);
  }

  addGear(def: WithFormulas<GearDef>): Joint {
    return this.addJoint("gear", def);
  }

  addJoint(type: JointType, def: WithFormulas<JointDef>): Joint {
    const number = JOINT_TYPES.indexOf(type);
    if (number < 0) refuse("type", '"hinge", "slider", "weld", "wheel" or "gear"', type);
    return this.#core.addJoint(number, def);
  }

  addCloth(def: WithFormulas<ClothDef> = {}): Parts {
    return this.#parts(this.#core.add("addCloth", def));
  }

  addChain(def: WithFormulas<ChainDef>): Parts {
    return this.#parts(this.#core.addBetween("addChain", def));
  }

  addBlob(def: WithFormulas<BlobDef> = {}): Parts {
    return this.#parts(this.#core.add("addBlob", def));
  }

  addWall(def: WithFormulas<WallDef>): Wall {
    return this.#core.rosters.wall.get(this.#core.add("addWall", def)[0]);
  }

  addEmitter(def: WithFormulas<EmitterDef> = {}): Emitter {
    return this.#core.rosters.emitter.get(this.#core.add("addEmitter", def)[0]);
  }

  addDrag(def: WithFormulas<DragDef>): Drag {
    return this.#addForce("addDrag", def) as Drag;
  }

  addFluid(def: WithFormulas<FluidDef>): Fluid {
    return this.#addForce("addFluid", def) as Fluid;
  }

  addWind(def: WithFormulas<WindDef>): Wind {
    return this.#addForce("addWind", def) as Wind;
  }

  addAttractor(def: WithFormulas<AttractorDef>): Attractor {
    return this.#addForce("addAttractor", def) as Attractor;
  }

  addGravitation(def: WithFormulas<GravitationDef> = {}): Gravitation {
    return this.#addForce("addGravitation", def) as Gravitation;
  }

  addElectric(def: WithFormulas<ElectricDef>): Electric {
    return this.#addForce("addElectric", def) as Electric;
  }

  addMagnetic(def: WithFormulas<MagneticDef>): Magnetic {
    return this.#addForce("addMagnetic", def) as Magnetic;
  }

  addCoulomb(def: WithFormulas<CoulombDef> = {}): Coulomb {
    return this.#addForce("addCoulomb", def) as Coulomb;
  }

  addLennardJones(def: WithFormulas<LennardJonesDef> = {}): LennardJones {
    return this.#addForce("addLennardJones", def) as LennardJones;
  }

  addFormula(def: WithFormulas<FormulaDef>): Formula {
    return this.#addForce("addFormula", def) as Formula;
  }

  /** It counts from now. */
  addMeasurement(def: WithFormulas<MeasurementDef>): Measurement {
    this.#core.add("addMeasurement", def);
    return this.measurements[this.measurements.length - 1];
  }

  /** The same as `thing.remove()`. */
  remove(thing: Thing): void {
    this.#core.checkOwn("thing", thing);
    thing.remove();
  }

  contains(thing: Thing): boolean {
    return thing instanceof Thing && thing.world === this && thing.exists;
  }

  #addBody(operation: string, def: unknown): Body {
    return this.#core.rosters.body.get(this.#core.add(operation, def)[0]);
  }

  #addForce(operation: string, def: unknown): Force {
    return this.#core.rosters.force.get(this.#core.add(operation, def)[0]);
  }

  /** The reply is the count of bodies, their ids, and the ids of links. */
  #parts(reply: Float64Array): Parts {
    const { body, link } = this.#core.rosters;
    const split = 1 + reply[0];
    return { bodies: body.list(reply.subarray(1, split)), links: link.list(reply.subarray(split)) };
  }
}

guardGetters(World.prototype, { size: SET_IN_SCENE, bounds: SET_IN_SCENE, rate: SET_IN_SCENE });
guardNames(World.prototype, {
  seed: SET_IN_SCENE,
  sleep: SET_IN_SCENE,
  datum: SET_IN_SCENE,
  catchUp: "give it in the options that a world is made with",
});
