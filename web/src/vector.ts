import { toNumber, toPoint, type Vec2, type Vec2Like } from "./values.js";

/** A point as one argument, or as `x, y`. */
export type PointArguments = [point: Vec2Like] | [x: number, y: number];

/**
 * A view of a vector in the world, such as a body's position. It always reads the present value,
 * and changes to it take effect. `copy()` keeps the value of the moment.
 */
export class LiveVector implements Vec2 {
  declare x: number;
  declare y: number;

  readonly #name: string;
  readonly #read: () => Vec2;
  readonly #write: (value: Vec2) => void;

  // Each vector has these as its own, so that spreading and JSON see them.
  static readonly #components: PropertyDescriptorMap & ThisType<LiveVector> = {
    x: {
      enumerable: true,
      get(this: LiveVector) {
        return this.#read().x;
      },
      set(this: LiveVector, x: number) {
        this.set(toNumber(`${this.#name}.x`, x), this.y);
      },
    },
    y: {
      enumerable: true,
      get(this: LiveVector) {
        return this.#read().y;
      },
      set(this: LiveVector, y: number) {
        this.set(this.x, y);
      },
    },
  };

  /** @internal */
  constructor(name: string, read: () => Vec2, write: (value: Vec2) => void) {
    this.#name = name;
    this.#read = read;
    this.#write = write;
    Object.defineProperties(this, LiveVector.#components);
  }

  set(...[first, second]: PointArguments): this {
    this.#write(toPoint(this.#name, first, second));
    return this;
  }

  add(...[first, second]: PointArguments): this {
    const { x, y } = toPoint(this.#name, first, second);
    return this.set(this.x + x, this.y + y);
  }

  sub(...[first, second]: PointArguments): this {
    const { x, y } = toPoint(this.#name, first, second);
    return this.set(this.x - x, this.y - y);
  }

  mult(factor: number): this {
    toNumber("factor", factor);
    return this.set(this.x * factor, this.y * factor);
  }

  /** Its length. */
  mag(): number {
    return Math.hypot(this.x, this.y);
  }

  /** Its angle, in radians. */
  heading(): number {
    return Math.atan2(this.y, this.x);
  }

  copy(): Vec2 {
    const { x, y } = this.#read();
    return { x, y };
  }

  [Symbol.iterator](): Iterator<number> {
    return [this.x, this.y].values();
  }

  toString(): string {
    return `[${this.x}, ${this.y}]`;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): Vec2 {
    return this.copy();
  }
}
