import type { Handle, Kind } from "./handle.js";

/** The objects that stand for one kind of thing in a world. @internal */
export class Roster<T> {
  readonly #objects = new Map<number, T>();
  readonly #world: Handle;
  readonly #kind: Kind;
  readonly #make: (id: number) => T;

  /** Swept objects that events may still name: those of the next step, and those of the last. */
  #leaving = new Map<number, T>();
  #left = new Map<number, T>();

  #ids = new Float64Array();
  #all: readonly T[] = Object.freeze([]);
  #stale = true;
  #sweepAt = 0;

  constructor(world: Handle, kind: Kind, make: (id: number) => T) {
    this.#world = world;
    this.#kind = kind;
    this.#make = make;
  }

  /** Objects are made when they are first asked for. */
  get(id: number): T {
    let object = this.#objects.get(id) ?? this.#leaving.get(id) ?? this.#left.get(id);
    if (!object) this.#objects.set(id, (object = this.#make(id)));
    return object;
  }

  list(ids: Float64Array): T[] {
    // Making an object may call the engine, which spoils its reply.
    return Array.from(ids.slice(), (id) => this.get(id));
  }

  /** The same array until things come or go. */
  all(): readonly T[] {
    if (this.#stale) {
      const ids = this.#liveIds();
      if (ids.length !== this.#ids.length || ids.some((id, at) => id !== this.#ids[at])) {
        this.#ids = ids.slice();
        this.#all = Object.freeze(this.list(this.#ids));
      }
      this.#stale = false;
    }
    return this.#all;
  }

  /** Things may have come or gone. */
  invalidate(): void {
    this.#stale = true;
  }

  entries(): Iterable<[number, T]> {
    return this.#objects;
  }

  /** Sweeps wait until there are a quarter more objects, so their cost for each is constant. */
  get needsSweep(): boolean {
    return this.#objects.size > this.#sweepAt;
  }

  /** Lets go of the objects of things that are gone: at once, or if they `linger`, a step later. */
  sweep(linger: boolean): void {
    const live = new Set(this.#liveIds());
    for (const [id, object] of this.#objects) {
      if (live.has(id)) continue;
      this.#objects.delete(id);
      if (linger) this.#leaving.set(id, object);
    }
    this.#sweepAt = this.#objects.size + live.size / 4;
  }

  /** A step is about to begin. */
  age(): void {
    if (this.#leaving.size + this.#left.size === 0) return;
    this.#left = this.#leaving;
    this.#leaving = new Map();
  }

  #liveIds(): Float64Array {
    return this.#world.numbers(`${this.#kind}.all`);
  }
}
