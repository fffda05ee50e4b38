import type { Core } from "./core.js";
import { Reply } from "./reply.js";
import type { Break, Impact, WorldEvent } from "./reports.js";

/** What happened in the last step. Each list is read when it is first asked for. @internal */
export class Records {
  readonly #core: Core;
  #impacts: readonly Impact[] | undefined;
  #breaks: readonly Break[] | undefined;
  #events: readonly WorldEvent[] | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  impacts(): readonly Impact[] {
    return (this.#impacts ??= this.#read("impacts", (reply) => reply.impact()));
  }

  breaks(): readonly Break[] {
    return (this.#breaks ??= this.#read("breaks", (reply) => reply.break()));
  }

  events(): readonly WorldEvent[] {
    return (this.#events ??= this.#read("events", (reply) => reply.event()));
  }

  /** Reads all of them now. */
  keep(): void {
    this.impacts();
    this.breaks();
    this.events();
  }

  /** A step is about to begin. */
  expire(): void {
    this.#impacts = this.#breaks = this.#events = undefined;
  }

  #read<T>(operation: string, read: (reply: Reply) => T): readonly T[] {
    return Object.freeze(new Reply(this.#core, this.#core.handle.numbers(operation)).all(read));
  }
}
