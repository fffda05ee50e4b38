import type { Body } from "./body.js";
import type { BlobDef, ChainDef, ClothDef, RowDef } from "./builders.js";
import { Core } from "./core.js";
import type {
  AttractorDef,
  DiscDef,
  DragDef,
  EmitterDef,
  FluidDef,
  GravitationDef,
  RodDef,
  RopeDef,
  ScatterDef,
  SpringDef,
  WallDef,
  WindDef,
} from "./definitions.js";
import { ready } from "./engine.js";
import type { Handler, WorldEvents } from "./events.js";
import type {
  Attractor,
  Drag,
  Emitter,
  Fluid,
  Force,
  Gravitation,
  Wall,
  Wind,
} from "./fixtures.js";
import type { Handle } from "./handle.js";
import type { Link } from "./link.js";
import { Readings } from "./readings.js";
import type { Parts } from "./reports.js";
import type { Overlays, Scene, SceneOptions, Settings, Trails } from "./scene.js";
import { Session } from "./session.js";
import { Thing } from "./thing.js";
import { frozen, toNumber, type Box, type Color, type Vec2Like } from "./values.js";
import type { LiveVector } from "./vector.js";

/** How the engine tells what a scene says about its picture. */
type Look = Pick<World, "title" | "background" | "view" | "overlays"> & {
  trails: { seconds: number; bodies: number[] };
};

/**
 * Bodies, links, walls and forces, and the time that has passed for them. A bad value throws a
 * `CaromError` and changes nothing. Nothing needs to be freed.
 */
export class World extends Readings {
  // How the scene's author wants it shown. These are for whoever draws; the physics ignores them.
  title: string;
  background: Color | null;
  /** What to draw; the world's area if null. */
  view: Box | null;
  overlays: Overlays;
  trails: Trails;

  readonly #core: Core;
  readonly #handle: Handle;
  readonly #gravity: LiveVector;
  /** Of which only the gravity, restitution and friction ever change. */
  readonly #firstSettings: Settings;
  #blend = 1;
  /** In milliseconds. */
  #lastUpdate: number | undefined;

  /** Makes a world from a scene: an object, or the text of a scene file or a saved run. */
  static async create(scene?: Scene | string, options?: SceneOptions): Promise<World> {
    await ready();
    return new this(scene, options);
  }

  /** The same at once, after `await ready()`. A mistake in the scene throws a `SceneError`. */
  constructor(scene: Scene | string = {}, options: SceneOptions = {}) {
    const core = new Core(scene instanceof Session ? scene : Session.open(scene, options));
    super(core);
    core.world = this;
    this.#core = core;
    this.#handle = core.handle;
    this.#gravity = core.handle.liveVector("gravity", "gravity=");
    this.#firstSettings = this.settings;

    const { title, background, view, overlays, trails } = core.handle.json("scene") as Look;
    this.title = title;
    this.background = background;
    this.view = view;
    this.overlays = overlays;
    this.trails = { ...trails, bodies: trails.bodies.map((id) => core.rosters.body.get(id)) };
  }

  /** An independent world that runs on bit for bit like this one. It has no handlers. */
  copy(): World {
    const copy = new World(this.#core.session.copy() as Scene);
    copy.#core.inherit(this.#core);
    copy.#blend = this.#blend;
    copy.title = this.title;
    copy.background = this.background;
    copy.view = this.view && { ...this.view };
    copy.overlays = { ...this.overlays };
    copy.trails = { ...this.trails, bodies: this.trails.bodies.map((body) => copy.#twin(body)) };
    return copy;
  }

  /**
   * All that there is to this world, as text for `World.create` or the `carom` command. The run then
   * goes on bit for bit as it would have. Handlers and your own data on bodies are left out.
   */
  saveRun(): string {
    const { title, background, view, overlays } = this;
    const bodies = this.trails.bodies.map((body) => Thing.identify(body)[0].id);
    const trails = { seconds: this.trails.seconds, bodies };
    return this.#handle.send({ title, background, view, overlays, trails }).text("saveRun");
  }

  // Time

  /** Advances by 1 / `rate` seconds, and then calls the handlers. */
  step(): void {
    this.#core.step();
    this.#blend = 1;
  }

  /**
   * Lets `seconds` pass, or else the real time since the last update, and makes the steps that fall
   * due. Returns how many those were.
   */
  update(seconds?: number): number {
    this.#core.events.checkIdle();
    const now = performance.now();
    seconds ??= (now - (this.#lastUpdate ?? now)) / 1000;
    const due = this.#handle.call("clock.advance", toNumber("seconds", seconds));
    this.#lastUpdate = now;
    for (let made = 0; made < due; made++) this.step();
    this.#blend = this.#handle.call("clock.blend");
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
   * Calls `handler` after each step, once for each such event. It may add and remove anything.
   * Returns a function that ends this.
   */
  on<Name extends keyof WorldEvents>(name: Name, handler: Handler<Name>): () => void {
    this.#core.events.handlers(name, handler).add(handler);
    return () => {
      this.off(name, handler);
    };
  }

  off<Name extends keyof WorldEvents>(name: Name, handler: Handler<Name>): void {
    this.#core.events.handlers(name, handler).delete(handler);
  }

  // Settings

  get settings(): Settings {
    return frozen(this.#handle.json("settings")) as Settings;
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

  // Contents. Each call adds all of its parts, or throws and adds none.

  addDisc(def: DiscDef = {}): Body {
    return this.#core.rosters.body.get(this.#core.add("addDisc", def)[0]);
  }

  /** Adds all of the discs, or throws if they do not fit. */
  scatter(def: ScatterDef = {}): Body[] {
    return this.#core.rosters.body.list(this.#core.add("scatter", def));
  }

  addRow(def: RowDef): Body[] {
    return this.#core.rosters.body.list(this.#core.add("addRow", def));
  }

  addSpring(def: SpringDef): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addSpring", def)[0]);
  }

  addRod(def: RodDef): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addRod", def)[0]);
  }

  addRope(def: RopeDef): Link {
    return this.#core.rosters.link.get(this.#core.addBetween("addRope", def)[0]);
  }

  addCloth(def: ClothDef = {}): Parts {
    return this.#parts(this.#core.add("addCloth", def));
  }

  addChain(def: ChainDef): Parts {
    return this.#parts(this.#core.addBetween("addChain", def));
  }

  addBlob(def: BlobDef = {}): Parts {
    return this.#parts(this.#core.add("addBlob", def));
  }

  addWall(def: WallDef): Wall {
    return this.#core.rosters.wall.get(this.#core.add("addWall", def)[0]);
  }

  addEmitter(def: EmitterDef = {}): Emitter {
    return this.#core.rosters.emitter.get(this.#core.add("addEmitter", def)[0]);
  }

  addDrag(def: DragDef): Drag {
    return this.#addForce("addDrag", def) as Drag;
  }

  addFluid(def: FluidDef): Fluid {
    return this.#addForce("addFluid", def) as Fluid;
  }

  addWind(def: WindDef): Wind {
    return this.#addForce("addWind", def) as Wind;
  }

  addAttractor(def: AttractorDef): Attractor {
    return this.#addForce("addAttractor", def) as Attractor;
  }

  addGravitation(def: GravitationDef = {}): Gravitation {
    return this.#addForce("addGravitation", def) as Gravitation;
  }

  /** The same as `thing.remove()`. */
  remove(thing: Thing): void {
    this.#core.checkOwn("thing", thing);
    thing.remove();
  }

  contains(thing: Thing): boolean {
    return thing instanceof Thing && thing.world === this && thing.exists;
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

  /** A copy takes the ids of its original. */
  #twin(original: Body): Body {
    return this.#core.rosters.body.get(Thing.identify(original)[0].id);
  }
}
