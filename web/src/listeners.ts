import { refuse } from "./errors.js";
import type { EventType } from "./reports.js";

/** In the order of the engine's numbers. @internal */
export const EVENT_TYPES = ["impact", "touch", "release", "enter", "exit", "break"] as const;

/** @internal */
export type Listener = (event: unknown) => unknown;

/** Checks the arguments of `on` and `off`. */
function toTypes(given: unknown, handler: unknown): EventType[] {
  const types = (Array.isArray(given) && given.length > 0 ? given : [given]).map(
    (type: unknown) =>
      EVENT_TYPES.find((known) => known === type) ??
      refuse("event", '"impact", "touch", "release", "enter", "exit" or "break"', type),
  );
  if (typeof handler !== "function") refuse("handler", "a function", handler);
  return types;
}

/** The handlers of a world, or of one body. @internal */
export class Listeners {
  /** Each with the first step that it hears of. No inner map is empty. */
  readonly #byType = new Map<EventType, Map<Listener, number>>();

  get types(): Iterable<EventType> {
    return this.#byType.keys();
  }

  add(types: unknown, handler: Listener, firstStep: number): void {
    for (const type of toTypes(types, handler)) {
      const handlers = this.#byType.get(type) ?? new Map<Listener, number>();
      if (!handlers.has(handler)) handlers.set(handler, firstStep);
      this.#byType.set(type, handlers);
    }
  }

  delete(types: unknown, handler: Listener): void {
    for (const type of toTypes(types, handler)) {
      this.#byType.get(type)?.delete(handler);
      if (this.#byType.get(type)?.size === 0) this.#byType.delete(type);
    }
  }

  /** One that is deleted during the loop is left out. */
  *of(type: EventType, step: number): Generator<Listener> {
    for (const [handler, firstStep] of this.#byType.get(type) ?? []) {
      if (firstStep <= step) yield handler;
    }
  }
}
