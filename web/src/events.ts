import type { Core } from "./core.js";
import { CaromError, refuse } from "./errors.js";
import { Reply } from "./reply.js";
import type { Break, Impact, Target } from "./reports.js";
import type { Thing } from "./thing.js";

export interface WorldEvents {
  impact: Impact;
  break: Break;
}

export type Handler<Name extends keyof WorldEvents> = (event: WorldEvents[Name]) => unknown;

/** The impacts and breaks of the last step, and who listens for them. @internal */
export class Events {
  readonly #core: Core;
  readonly #handlers: { [Name in keyof WorldEvents]: Set<Handler<Name>> } = {
    impact: new Set(),
    break: new Set(),
  };
  #impacts: readonly Impact[] | undefined;
  #breaks: readonly Break[] | undefined;
  /** While handlers run, all that they have removed. */
  #removed: Set<Thing | null | undefined> | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  impacts(): readonly Impact[] {
    return (this.#impacts ??= this.#read("impacts", (reply) => reply.impact()));
  }

  breaks(): readonly Break[] {
    return (this.#breaks ??= this.#read("breaks", (reply) => reply.break()));
  }

  /** Reads both now, instead of when they are asked for. */
  keep(): void {
    this.impacts();
    this.breaks();
  }

  get areBeingTold(): boolean {
    return this.#removed !== undefined;
  }

  checkIdle(): void {
    if (this.areBeingTold)
      throw new CaromError("world", "cannot step inside one of its own handlers");
  }

  /** A step is about to begin. */
  expire(): void {
    this.checkIdle();
    this.#impacts = this.#breaks = undefined;
  }

  handlers<Name extends keyof WorldEvents>(name: Name, handler: unknown): Set<Handler<Name>> {
    if (!Object.hasOwn(this.#handlers, name)) refuse("event", '"impact" or "break"', name);
    if (typeof handler !== "function") refuse("handler", "a function", handler);
    return this.#handlers[name];
  }

  noteRemoved(thing: Thing): void {
    this.#removed?.add(thing);
  }

  /** No handler hears of what an earlier one has removed, so none needs to check. */
  dispatch(): void {
    const { impact: onImpact, break: onBreak } = this.#handlers;
    if (onImpact.size + onBreak.size === 0) return;
    const removed = (this.#removed = new Set());
    const isGone = ({ body, wall, link }: Target) => removed.has(body ?? wall ?? link);
    try {
      if (onImpact.size > 0) tell(onImpact, this.impacts(), ({ a, b }) => isGone(a) || isGone(b));
      if (onBreak.size > 0) {
        tell(
          onBreak,
          this.breaks(),
          ({ from, to }) => removed.has(from.body) || removed.has(to.body),
        );
      }
    } finally {
      this.#removed = undefined;
    }
  }

  #read<T>(operation: string, read: (reply: Reply) => T): readonly T[] {
    return Object.freeze(new Reply(this.#core, this.#core.handle.numbers(operation)).all(read));
  }
}

function tell<T>(
  handlers: Set<(event: T) => unknown>,
  events: readonly T[],
  isStale: (event: T) => boolean,
): void {
  // A handler that is added meanwhile starts with the next step.
  const listening = [...handlers];
  for (const event of events) {
    for (const handler of listening) if (handlers.has(handler) && !isStale(event)) handler(event);
  }
}
