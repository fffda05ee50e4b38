import type { Core } from "./core.js";
import { EVENT_TYPES } from "./listeners.js";
import type {
  BodyContact,
  Break,
  Impact,
  LinkEnd,
  LinkEnds,
  Outline,
  RayHit,
  Target,
  WorldEvent,
} from "./reports.js";
import type { Segment, Vec2 } from "./values.js";

/** Reads records from a reply, in the order in which native/ writes their numbers. @internal */
export class Reply {
  readonly #rosters: Core["rosters"];
  readonly #numbers: Float64Array;
  #at = 0;

  constructor(core: Core, numbers: Float64Array) {
    this.#rosters = core.rosters;
    this.#numbers = numbers.slice();
  }

  /** Reads records to the end. */
  all<T>(read: (reply: this) => T): T[] {
    const records = [];
    while (this.#at < this.#numbers.length) records.push(read(this));
    return records;
  }

  segment(): Segment {
    return { from: this.vector(), to: this.vector() };
  }

  ends(): LinkEnds {
    return { from: this.#end(), to: this.#end() };
  }

  target(): Target {
    const kind = this.#number();
    const id = this.#number();
    const part = this.#number();
    if (kind === 0) return { kind: "body", body: this.#rosters.body.get(id), part };
    if (kind === 1) return { kind: "wall", wall: this.#rosters.wall.get(id), part };
    if (kind === 2) return { kind: "bounds", part };
    if (kind === 3) return { kind: "link", link: this.#rosters.link.get(id), part };
    return { kind: "joint", joint: this.#rosters.joint.get(id), part };
  }

  impact(): Impact {
    return {
      type: "impact",
      a: this.target(),
      b: this.target(),
      time: this.#number(),
      point: this.vector(),
      normal: this.vector(),
      impulse: this.#number(),
      speed: this.#number(),
    };
  }

  break(): Break {
    const [link, joint] = [this.#number(), this.#number()];
    return {
      type: "break",
      link: link ? this.#rosters.link.get(link) : null,
      joint: joint ? this.#rosters.joint.get(joint) : null,
      ...this.ends(),
      time: this.#number(),
      point: this.vector(),
      tension: this.#number(),
    };
  }

  event(): WorldEvent {
    const type = EVENT_TYPES[this.#number()];
    return {
      type,
      a: this.target(),
      b: type === "break" ? null : this.target(),
      time: this.#number(),
      point: this.vector(),
      normal: this.vector(),
      impulse: this.#number(),
    };
  }

  contact(): BodyContact {
    return {
      other: this.target(),
      point: this.vector(),
      normal: this.vector(),
      force: this.#number(),
    };
  }

  rayHit(): RayHit {
    return {
      target: this.target(),
      point: this.vector(),
      normal: this.vector(),
      distance: this.#number(),
    };
  }

  outline(): Outline {
    const points = Array.from({ length: this.#number() }, () => this.vector());
    const [rounding, shape, isHole] = [this.#number(), this.#number(), this.#number() !== 0];
    const isSensor = this.#number() !== 0;
    const rgba = this.#number();
    const hex = `#${rgba.toString(16).padStart(8, "0").replace(/ff$/, "")}`;
    return { points, rounding, shape, isHole, color: rgba < 0 ? null : hex, isSensor };
  }

  vector(): Vec2 {
    return { x: this.#number(), y: this.#number() };
  }

  #number(): number {
    return this.#numbers[this.#at++];
  }

  #end(): LinkEnd {
    const id = this.#number();
    return { body: id ? this.#rosters.body.get(id) : null, at: this.vector() };
  }
}
