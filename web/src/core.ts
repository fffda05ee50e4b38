// What a world shares with the objects of its bodies, links and the rest.
import { Body } from "./body.js";
import { CaromError, refuse, REMOVED } from "./errors.js";
import { Events } from "./events.js";
import { Emitter, makeForce, Wall, type Force } from "./fixtures.js";
import { Handle, type Kind } from "./handle.js";
import { Joint } from "./joint.js";
import { Link } from "./link.js";
import { Pushes } from "./pushes.js";
import { Quantities } from "./quantity.js";
import { Records } from "./records.js";
import { Roster } from "./roster.js";
import type { Session } from "./session.js";
import { Thing } from "./thing.js";
import { isObject, toVec2, type Box } from "./values.js";
import type { World } from "./world.js";

/** @internal */
export class Core {
  readonly handle = new Handle(this);
  readonly records = new Records(this);
  readonly events: Events;
  readonly pushes = new Pushes(this);
  readonly quantities = new Quantities(this.handle);
  readonly rosters = {
    body: this.#roster("body", (handle) => new Body(handle)),
    link: this.#roster("link", (handle) => new Link(handle)),
    joint: this.#roster("joint", (handle) => new Joint(handle)),
    wall: this.#roster("wall", (handle) => new Wall(handle, "wall")),
    force: this.#roster<Force>("force", makeForce),
    emitter: this.#roster("emitter", (handle) => new Emitter(handle, "emitter")),
  };
  readonly #everyRoster: Roster<Thing>[] = Object.values(this.rosters);

  /** Once it has been decided. */
  usualView: Box | undefined;
  /** Set as soon as it is made. */
  world!: World;

  constructor(readonly session: Session) {
    this.events = new Events(this);
  }

  /** `until` is the index of a quantity. Returns whether that came true. */
  step(until?: number): boolean {
    this.events.checkIdle();
    this.events.prepare();
    this.records.expire();
    this.#sweep();
    for (const roster of this.#everyRoster) roster.age();
    this.pushes.handOver();
    let isMet = false;
    if (until === undefined) this.handle.call("step");
    else isMet = this.handle.call("stepUntil", until) !== 0;
    this.#invalidate();
    this.events.dispatch();
    return isMet;
  }

  /** Returns the engine's reply: the ids of what it made. */
  add(operation: string, def: unknown, ...numbers: number[]): Float64Array {
    if (!isObject(def)) refuse("definition", "an object {...}", def);
    this.#invalidate();
    return this.handle.send(def).numbers(operation, ...numbers);
  }

  /** The same for a definition with the ends `from` and `to`. */
  addBetween(operation: string, def: unknown): Float64Array {
    return this.add(operation, ...this.detachEnds(def));
  }

  addJoint(type: number, def: unknown): Joint {
    if (!isObject(def)) refuse("definition", "an object {...}", def);
    const keys = { ...def };
    const bodies = ["from", "to"].map((field) => {
      const body = def[field];
      if (!(body instanceof Body)) return 0;
      keys[field] = undefined;
      return this.#idOf(field, body);
    });
    return this.rosters.joint.get(this.add("addJoint", keys, ...bodies, type)[0]);
  }

  /** Gives each link and joint its object, which keeps its name for when it has broken. */
  learnNames(): void {
    this.rosters.link.all();
    this.rosters.joint.all();
  }

  /** Text cannot name every body, so their ids go beside it, and the points on them stay in it. */
  detachEnds(def: unknown): [def: unknown, from: number, to: number] {
    if (!isObject(def)) return [def, 0, 0];
    const [from, fromId] = this.#detach("from", def.from);
    const [to, toId] = this.#detach("to", def.to);
    return [{ ...def, from, to }, fromId, toId];
  }

  /** Throws unless it is a part of this world, or was. */
  checkOwn(field: string, thing: unknown): asserts thing is Thing {
    if (!(thing instanceof Thing))
      refuse(field, "a body, link, joint, wall, force or emitter", thing);
    const [{ core }, kind] = Thing.identify(thing);
    if (core !== this) throw new CaromError(field, `is a ${kind} of another world`);
  }

  noteRemoved(thing: Thing): void {
    this.#invalidate();
    this.events.noteRemoved(thing);
    if (!this.#everyRoster.some((roster) => roster.needsSweep)) return;
    this.records.keep(); // They may name what is about to be swept.
    this.#sweep();
  }

  /** Takes over the waiting forces of its `original`, and the user's properties on its objects. */
  inherit(original: Core): void {
    this.pushes.inherit(original.pushes);
    this.usualView = original.usualView;
    this.quantities.inherit(original.quantities);
    this.events.areAskedFor = original.events.areAskedFor;
    for (const kind of Object.keys(this.rosters) as Kind[]) {
      for (const [id, thing] of original.rosters[kind].entries()) {
        if (Object.keys(thing).length > 0 && thing.exists) {
          Object.assign(this.rosters[kind].get(id), thing);
        }
      }
    }
  }

  #roster<T>(kind: Kind, make: (handle: Handle) => T): Roster<T> {
    return new Roster(this.handle, kind, (id) => make(new Handle(this, id)));
  }

  #detach(field: string, end: unknown): [point: unknown, body: number] {
    if (!isObject(end)) return [end, 0];
    const { body, at = [0, 0], ...rest } = end instanceof Thing ? { body: end } : end;
    if (body === null) return [at, 0];
    if (!(body instanceof Thing)) return [end, 0];
    if (!(body instanceof Body)) refuse(field, "a body, {body, at} or a point", body);
    const id = this.#idOf(field, body);
    for (const key in rest) throw new CaromError(`${field}.${key}`, "unknown key; use body or at");
    return [toVec2(`${field}.at`, at), id];
  }

  #idOf(field: string, body: Body): number {
    this.checkOwn(field, body);
    if (!body.exists) throw new CaromError(field, `is a body that ${REMOVED}`);
    return Thing.identify(body)[0].id;
  }

  #invalidate(): void {
    for (const roster of this.#everyRoster) roster.invalidate();
  }

  #sweep(): void {
    for (const roster of this.#everyRoster)
      if (roster.needsSweep) roster.sweep(this.events.areListed);
  }
}
