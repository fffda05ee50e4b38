import type { Body } from "./body.js";
import type { Core } from "./core.js";
import { CaromError } from "./errors.js";
import { Listeners, type Listener } from "./listeners.js";
import type { Break, EventType, Impact, Target, WorldEvent } from "./reports.js";
import { Thing } from "./thing.js";

/** What a world's handler is given, for each type. */
export interface WorldEvents {
  impact: Impact;
  touch: WorldEvent<"touch">;
  release: WorldEvent<"release">;
  enter: WorldEvent<"enter">;
  exit: WorldEvent<"exit">;
  break: Break;
}

/** An event as one of its bodies sees it. Its `normal` points toward that body. */
type Seen<Event> = Omit<Event, "a" | "b"> & {
  other: Target;
  /** Of an impact: which of the body's own shapes was struck. */
  part: number;
};

/** What a body's handler is given. A break is that of a link or a joint on the body. */
export type BodyEvents = { [Type in Exclude<EventType, "break">]: Seen<WorldEvents[Type]> } & {
  break: Break & { other: Target };
};

export type Handler<Name extends keyof WorldEvents> = (event: WorldEvents[Name]) => unknown;
export type BodyHandler<Name extends keyof BodyEvents> = (event: BodyEvents[Name]) => unknown;

type AnyEvent = WorldEvents[EventType];

/** The engine lists impacts and breaks anyway. These cost it more, and so are asked for. */
const ON_REQUEST: readonly EventType[] = ["touch", "release", "enter", "exit"];
const END_OF: Partial<Record<EventType, EventType>> = { touch: "release", enter: "exit" };

const thingOf = ({ body, wall, link, joint }: Target) => body ?? wall ?? link ?? joint;
const idOf = (thing: Thing | undefined) => (thing ? Thing.identify(thing)[0].id : 0);

function thingsIn(event: AnyEvent): (Thing | null | undefined)[] {
  if (event.type === "break") return [event.from.body, event.to.body];
  return [thingOf(event.a), thingOf(event.b)];
}

function seenBy(body: Body, event: AnyEvent): BodyEvents[EventType] {
  if (event.type === "break") {
    const { link, joint } = event;
    const other = link ? { kind: "link", link } : { kind: "joint", joint };
    return { ...event, other: { ...other, part: 0 } as Target };
  }
  const { a, b, ...rest } = event;
  if (a.body === body) return { ...rest, other: b, part: a.part };
  // Unlike a minus sign, a subtraction makes no -0.
  const normal = { x: 0 - rest.normal.x, y: 0 - rest.normal.y };
  return { ...rest, other: a, part: b.part, normal };
}

/** Names one end of a contact or an overlap, for the world or for one body. */
function endKey(type: EventType, { a, b }: Exclude<AnyEvent, Break>, owner?: Body): string {
  const pair = [a, b].map((target) => `${target.kind} ${idOf(thingOf(target))}`).sort();
  return [type, idOf(owner), ...pair].join();
}

/** Who listens for a world's events, and the telling of them after each step. @internal */
export class Events {
  /** Whether the scene or the program wants them listed, with or without handlers. */
  areAskedFor: boolean;

  readonly #core: Core;
  readonly #ofWorld = new Listeners();
  readonly #ofBodies = new Map<Body, Listeners>();
  /** Those of them that were gone as this step began. It is the last that they hear of. */
  #departed: Body[] = [];
  /** The types that anyone listened for as this step began. */
  readonly #wanted = new Set<EventType>();
  #areListed: boolean;
  #step = 0;
  /** While handlers run, all that they have removed. */
  #removed: Set<Thing | null | undefined> | undefined;
  /** Ends that are kept from whoever did not hear the beginning, with the last step they can be in. */
  readonly #withheld = new Map<string, number>();

  constructor(core: Core) {
    this.#core = core;
    this.areAskedFor = this.#areListed = core.handle.flag("listsEvents");
  }

  /** Whether the engine lists them at present. */
  get areListed(): boolean {
    return this.#areListed;
  }

  get areBeingTold(): boolean {
    return this.#removed !== undefined;
  }

  checkIdle(): void {
    if (this.areBeingTold)
      throw new CaromError("world", "cannot step inside one of its own handlers");
  }

  /** For the world, or for one body. The handler starts with the next step. */
  on(types: unknown, handler: unknown, body?: Body): () => void {
    const listeners = body ? (this.#ofBodies.get(body) ?? new Listeners()) : this.#ofWorld;
    listeners.add(types, handler as Listener, this.#step + 1);
    if (body) this.#ofBodies.set(body, listeners);
    if ([types].flat().includes("break")) this.#core.learnNames();
    return () => {
      listeners.delete(types, handler as Listener);
    };
  }

  off(types: unknown, handler: unknown, body?: Body): void {
    const listeners = body ? (this.#ofBodies.get(body) ?? new Listeners()) : this.#ofWorld;
    listeners.delete(types, handler as Listener);
  }

  noteRemoved(thing: Thing): void {
    this.#removed?.add(thing);
  }

  /** A step is about to begin. The engine is to list its events only if someone needs them. */
  prepare(): void {
    this.#step++;
    for (const [key, last] of this.#withheld) if (last < this.#step) this.#withheld.delete(key);
    for (const body of this.#departed) this.#ofBodies.delete(body);
    this.#departed = [];

    if (this.#wanted.size > 0) this.#wanted.clear();
    for (const type of this.#ofWorld.types) this.#wanted.add(type);
    for (const [body, { types }] of this.#ofBodies) {
      if (!body.exists) this.#departed.push(body);
      for (const type of types) this.#wanted.add(type);
    }
    const needed = this.areAskedFor || ON_REQUEST.some((type) => this.#wanted.has(type));
    if (needed !== this.#areListed) this.#core.handle.setFlag("events=", needed);
    this.#areListed = needed;
  }

  dispatch(): void {
    if (this.#wanted.size === 0) return;
    const removed = (this.#removed = new Set());
    try {
      for (const event of this.#inOrder()) {
        const things = thingsIn(event);
        const isStale = () => removed.size > 0 && things.some((thing) => removed.has(thing));
        this.#tell(event, isStale, this.#ofWorld);
        if (this.#ofBodies.size === 0) continue;
        for (const body of new Set(things as Body[])) {
          const listeners = this.#ofBodies.get(body);
          if (listeners) this.#tell(event, isStale, listeners, body);
        }
      }
    } finally {
      this.#removed = undefined;
    }
  }

  /** Those of the wanted types. Breaks come at the end of a step, and so last. */
  #inOrder(): AnyEvent[] {
    const { records } = this.#core;
    const impacts = this.#wanted.has("impact") ? records.impacts() : [];
    const breaks = this.#wanted.has("break") ? records.breaks() : [];
    if (!this.#areListed) return [...impacts, ...breaks];
    // The engine's list gives each impact its place, but not its speed.
    let next = 0;
    const listed = records.events().flatMap((event) => {
      if (!this.#wanted.has(event.type) || event.type === "break") return [];
      return event.type === "impact" ? impacts[next++] : (event as AnyEvent);
    });
    return [...listed, ...breaks];
  }

  /**
   * No handler hears of what an earlier one has removed, so none needs to check. An end is the
   * exception: it comes to whoever heard the beginning.
   */
  #tell(event: AnyEvent, isStale: () => boolean, listeners: Listeners, body?: Body): void {
    const isEnd = event.type === "release" || event.type === "exit";
    if (
      isEnd &&
      this.#withheld.size > 0 &&
      this.#withheld.delete(endKey(event.type, event, body))
    ) {
      return;
    }
    let view: unknown;
    for (const handler of listeners.of(event.type, this.#step)) {
      if (isEnd || !isStale()) {
        handler((view ??= body ? seenBy(body, event) : event));
        continue;
      }
      const end = END_OF[event.type];
      if (end && !view && event.type !== "break") {
        this.#withheld.set(endKey(end, event, body), this.#step + 1);
      }
      return;
    }
  }
}
