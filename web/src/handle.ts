import type { Core } from "./core.js";
import { toJson5 } from "./json5.js";
import { toFlag, toNumber, toVec2, type Vec2 } from "./values.js";
import { LiveVector } from "./vector.js";

/** @internal */
export type Kind = "body" | "link" | "joint" | "wall" | "force" | "emitter";

/** Calls the engine about one thing in a world or, with the id 0, about the world. @internal */
export class Handle {
  /** Kept here, so that a handler can still read that of a thing which is gone. */
  #name: string | undefined;

  constructor(
    readonly core: Core,
    readonly id = 0,
  ) {}

  /** Returns the first number of the reply. */
  call(operation: string, a = 0, b = 0, c = 0, d = 0, e = 0): number {
    const { engine, address } = this.core.session;
    return engine.call(operation, address, this.id, a, b, c, d, e);
  }

  /** Hands over `value` for the next call. */
  send(value: unknown): this {
    this.core.session.engine.send(toJson5(value));
    return this;
  }

  flag(operation: string): boolean {
    return this.call(operation) !== 0;
  }

  vector(operation: string): Vec2 {
    const x = this.call(operation);
    const { doubles, at } = this.core.session.engine;
    return { x, y: doubles[at + 1] };
  }

  /** A view, which the next call spoils. */
  numbers(operation: string, ...numbers: number[]): Float64Array {
    this.call(operation, ...numbers);
    return this.core.session.engine.numbers();
  }

  /** Likewise. */
  bytes(operation: string, ...numbers: number[]): Uint8Array {
    this.call(operation, ...numbers);
    return this.core.session.engine.bytes();
  }

  text(operation: string, ...numbers: number[]): string {
    this.call(operation, ...numbers);
    return this.core.session.engine.text();
  }

  json(operation: string): unknown {
    return JSON.parse(this.text(operation));
  }

  // Setters. An operation such as "body.mass=" also tells the field's name, for errors.

  setNumber(operation: string, value: unknown): void {
    this.call(operation, typeof value === "number" ? value : toNumber(fieldOf(operation), value));
  }

  setFlag(operation: string, value: unknown): void {
    this.call(operation, toFlag(fieldOf(operation), value));
  }

  setVector(operation: string, value: unknown): void {
    const { x, y } = toVec2(fieldOf(operation), value);
    this.call(operation, x, y);
  }

  /** For all other types, which the engine checks. */
  setValue(operation: string, value: unknown): void {
    this.send({ [fieldOf(operation)]: value ?? null }).call(operation);
  }

  name(kind: Kind): string {
    return (this.#name ??= this.json(`${kind}.name`) as string);
  }

  rename(kind: Kind, value: unknown): void {
    this.setValue(`${kind}.name=`, value);
    this.#name = this.json(`${kind}.name`) as string;
  }

  liveVector(getter: string, setter: string): LiveVector {
    return new LiveVector(
      fieldOf(setter),
      () => this.vector(getter),
      ({ x, y }) => this.call(setter, x, y),
    );
  }
}

function fieldOf(setter: string): string {
  return setter.slice(setter.indexOf(".") + 1, -1);
}
