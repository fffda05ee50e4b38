// Where a world lives, and how its memory comes back though nobody frees it.
//
// Finalizers run only between tasks, so they cannot keep up with a loop that discards worlds. The
// collector can free a whole engine at any time, but a browser allows only about a hundred of them.
// So worlds share an engine until it is full, and later worlds get a new one.
import { Engine } from "./engine.js";
import { CaromError, refuse, SceneError } from "./errors.js";
import { toJson5 } from "./json5.js";
import { isObject } from "./values.js";

/** In bytes: what worlds may add to an engine before it is full. */
const ROOM = 4 * 2 ** 20;

/** An engine, and the sessions in it. */
class Home {
  readonly addresses = new Set<number>();
  #limit = ROOM;
  readonly #finalizers = new FinalizationRegistry<number>((address) => {
    this.destroy(address);
  });

  constructor(readonly engine: Engine) {}

  get full(): boolean {
    return this.#bytesInUse > this.#limit;
  }

  /**
   * It drifts down, and may pass below zero: the allocator pads an aligned block by enlarging the one
   * before it, which is then larger when it is freed than when it was counted.
   */
  get #bytesInUse(): number {
    return this.engine.call("bytesInUse") | 0;
  }

  enlarge(): void {
    const used = this.#bytesInUse;
    this.#limit = used + Math.max(used, 0) + ROOM;
  }

  admit(session: Session): void {
    this.addresses.add(session.address);
    this.#finalizers.register(session, session.address, session);
  }

  evict(session: Session): void {
    this.#finalizers.unregister(session);
    this.destroy(session.address);
  }

  destroy(address: number): void {
    this.addresses.delete(address);
    this.engine.call("destroy", address);
  }
}

/** Nothing, if the browser has no room for one more. */
function tryNewHome(original?: Engine): Home | undefined {
  try {
    return new Home(new Engine(original));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

let newest: Home | undefined;

function homeWithRoom(): Home {
  newest ??= new Home(new Engine());
  if (newest.full) {
    const next = tryNewHome();
    if (!next) newest.enlarge();
    newest = next ?? newest;
  }
  return newest;
}

function toText(scene: unknown): string {
  try {
    return typeof scene === "string" ? scene : toJson5(scene);
  } catch (error) {
    throw error instanceof CaromError ? new SceneError(error.field, error.reason) : error;
  }
}

/** One world of the engine's. @internal */
export class Session {
  #home: Home;

  private constructor(
    home: Home,
    readonly address: number,
    /** Whether its scene was text, in which lines and columns mean something to the user. */
    readonly hasLines: boolean,
  ) {
    this.#home = home;
    home.admit(this);
  }

  get engine(): Engine {
    return this.#home.engine;
  }

  static open(scene: unknown, options: unknown): Session {
    const text = toText(scene);
    if (!isObject(options)) refuse("options", "an object {...}", options);
    const home = homeWithRoom();
    const { engine } = home;
    engine.send(toJson5(options));
    const session = new Session(home, engine.call("create"), text === scene);
    try {
      engine.send(text);
      engine.call("readScene", session.address);
      return session;
    } catch (error) {
      home.evict(session);
      const { problem } = engine;
      if (!(error instanceof CaromError) || problem?.line === undefined) throw error;
      const { field, reason, line, column, message } = problem;
      // An object has no lines to point at. An override has none either, and is named instead.
      if (text !== scene && line > 0) throw new SceneError(error.field, error.reason);
      throw new SceneError(field, reason, line, column, message);
    }
  }

  copy(): Session {
    // A copy is made beside its original. So the original moves out, to leave old copies behind.
    if (this.#home.full) {
      if (this.#home.addresses.size > 1) this.#move();
      this.#home.enlarge();
    }
    return new Session(this.#home, this.engine.call("copy", this.address), this.hasLines);
  }

  #move(): void {
    const old = this.#home;
    const next = tryNewHome(old.engine);
    if (!next) return;
    for (const address of old.addresses) if (address !== this.address) next.destroy(address);
    old.evict(this);
    next.admit(this);
    this.#home = next;
    if (newest === old) newest = next;
  }
}
