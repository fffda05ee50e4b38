// Outside strict mode, which is where sketches run, JavaScript ignores an assignment to what is frozen
// or has only a getter. Here such an assignment throws, in any mode.
import { CaromError } from "./errors.js";
import { isObject } from "./values.js";

/** Without it, Node would print "[Getter/Setter]" for each part of an object. */
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

function refusal(field: string, reason: string): () => never {
  return function refuseAssignment() {
    throw new CaromError(field, reason);
  };
}

/** For each getter of a class that has no setter. `advice` says what to do in its place. @internal */
export function guardGetters(prototype: object, advice: Partial<Record<string, string>> = {}) {
  for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!property.get || property.set) continue;
    const reason = advice[name] ? `is only read; ${advice[name]}` : "is only read";
    Object.defineProperty(prototype, name, { set: refusal(name, reason) });
  }
}

/** For names that look like a class's own, and would otherwise pass as the user's data. @internal */
export function guardNames(prototype: object, advice: Record<string, string>): void {
  for (const [name, instead] of Object.entries(advice)) {
    Object.defineProperty(prototype, name, { set: refusal(name, `is not a property; ${instead}`) });
  }
}

/** @internal */
export const USE_POSITION = { x: "set position.x", y: "set position.y" };

/** @internal */
export const SET_IN_SCENE = "give it in the scene that a world is made from";

/** @internal */
export const SET_WHOLE = "cannot be changed in place; assign a whole new value";

/** A copy of plain data, all the way down, whose parts refuse a change for `reason`. @internal */
export function frozen<T>(value: T, field: string, reason = "is only read"): T {
  const isList = Array.isArray(value);
  if (!isObject(value) || !(isList || value.constructor === Object)) return value;
  const copy = isList ? [] : {};
  for (const [key, item] of Object.entries(value)) {
    const path = isList ? `${field}[${key}]` : field ? `${field}.${key}` : key;
    const part = frozen(item, path, reason);
    const set = refusal(path, reason);
    Object.defineProperty(copy, key, { enumerable: true, get: () => part, set });
  }
  Object.defineProperty(copy, INSPECT, { value: () => value });
  return Object.freeze(copy) as T;
}

/** An object whose keys always read the present value, and write the whole of it anew. @internal */
export function live<T extends object>(read: () => T, write: (value: T) => unknown): T {
  const view = Object.defineProperty({}, INSPECT, { value: read }) as T;
  for (const key of Object.keys(read()) as (keyof T)[]) {
    Object.defineProperty(view, key, {
      enumerable: true,
      configurable: true,
      get: () => read()[key],
    });
  }
  const set = (_: T, key: string | symbol, value?: unknown) => {
    write({ ...read(), [key]: value ?? null });
    return true;
  };
  return new Proxy(view, { set, deleteProperty: set });
}

/** `target`, but what is assigned to its keys goes through `check` first. @internal */
export function checked<T extends object>(
  target: T,
  check: (key: string, value: unknown) => unknown,
): T {
  return new Proxy(target, {
    set: (_, key, value) => Reflect.set(target, key, check(String(key), value)),
  });
}
