import { guardGetters } from "./assignments.js";
import type { Handle, Kind } from "./handle.js";
import type { World } from "./world.js";

/**
 * A body, link, joint, wall, force or emitter. There is one object for each as long as it exists, so it
 * can be compared with `===` and can carry properties of your own.
 */
export abstract class Thing {
  /** For your own use, like any other property that you add. */
  declare data?: unknown;

  readonly #handle: Handle;
  readonly #kind: Kind;

  /** @internal */
  constructor(handle: Handle, kind: Kind) {
    this.#handle = handle;
    this.#kind = kind;
  }

  /** Kept out of the object's properties, whose names are for the user to choose. @internal */
  static identify(thing: Thing): [Handle, Kind] {
    return [thing.#handle, thing.#kind];
  }

  get world(): World {
    return this.#handle.core.world;
  }

  /** False once it is removed, broken or outlived. Any other use of it but its name then throws. */
  get exists(): boolean {
    return this.#handle.flag(`${this.#kind}.contains`);
  }

  /** A body takes its links and joints with it. An emitter's bodies live out their lives. */
  remove(): void {
    this.#handle.call(`${this.#kind}.remove`);
    this.#handle.core.noteRemoved(this);
  }
}

guardGetters(Thing.prototype, { exists: "call remove()" });
