// What a world tells about itself.
import type { Body } from "./body.js";
import type { Wall } from "./fixtures.js";
import type { Joint, JointType } from "./joint.js";
import type { Link } from "./link.js";
import type { Color, Vec2 } from "./values.js";

/** Something that can be hit, or a joint that broke. `target.body` is undefined unless it is a body, and so on. */
export type Target = {
  /**
   * A compound's shape, a polyline's segment, or the side of the bounds: 0 to 3 for left, right, top
   * and bottom.
   */
  part: number;
} & (
  | { kind: "body"; body: Body; wall?: undefined; link?: undefined; joint?: undefined }
  | { kind: "wall"; wall: Wall; body?: undefined; link?: undefined; joint?: undefined }
  | { kind: "link"; link: Link; body?: undefined; wall?: undefined; joint?: undefined }
  | { kind: "joint"; joint: Joint; body?: undefined; wall?: undefined; link?: undefined }
  | { kind: "bounds"; body?: undefined; wall?: undefined; link?: undefined; joint?: undefined }
);

export type EventType = "impact" | "touch" | "release" | "enter" | "exit" | "break";

/** Either thing may have been removed since. */
export interface WorldEvent<Type extends EventType = EventType> {
  type: Type;
  /** The sensor that `b` enters or exits, or the link or joint that breaks. */
  a: Target;
  b: Type extends "break" ? null : Target;
  /** Seconds since the world began. */
  time: number;
  point: Vec2;
  /** Of an impact or a touch: of unit length, from `b` toward `a`. */
  normal: Vec2;
  /** Of an impact, along the normal. Of a break, over its last step. */
  impulse: number;
}

/** A lasting contact, as one of its bodies sees it. */
export interface BodyContact {
  other: Target;
  point: Vec2;
  /** Of unit length, toward the body. */
  normal: Vec2;
  /** Along the normal, as the last step ended. */
  force: number;
}

/** What a force on a body comes from. Those from `drag` on are the world's forces. */
export type BodyForceType =
  | "weight"
  | "normal"
  | "friction"
  | "tension"
  | "joint"
  | "applied"
  | "drag"
  | "fluid"
  | "wind"
  | "attractor"
  | "gravitation"
  | "electric"
  | "magnetic"
  | "coulomb"
  | "lennard_jones"
  | "formula";

/** One arrow of a free-body diagram. */
export interface BodyForce {
  type: BodyForceType;
  force: Vec2;
  /** Its point of action, in the world. */
  at: Vec2;
}

export interface Impact {
  type: "impact";
  /** A moving body, unless `b` is a link that met a fixed body or a wall. */
  a: Target;
  b: Target;
  /** Seconds since the world began. */
  time: number;
  point: Vec2;
  /** Of unit length, from `b` toward `a`. */
  normal: Vec2;
  /** On `a`, along the normal. */
  impulse: number;
  /** How fast the two were closing. */
  speed: number;
}

export interface LinkEnd {
  /** Null for a fixed point. */
  body: Body | null;
  /** In the body's own frame, or in the world's for a fixed point. */
  at: Vec2;
}

export interface LinkEnds {
  from: LinkEnd;
  to: LinkEnd;
}

/** A link or a joint that was loaded past its strength, and is gone. */
export interface Break extends LinkEnds {
  type: "break";
  /** Null for a joint. */
  link: Link | null;
  /** Null for a link. */
  joint: Joint | null;
  /** The end of the step that it broke in. */
  time: number;
  /** Its middle. */
  point: Vec2;
  /** Of a joint, the size of its force. */
  tension: number;
}

export interface RayHit {
  target: Target;
  point: Vec2;
  /** Of unit length, on the side that the ray came from. */
  normal: Vec2;
  /** From the start of the ray. */
  distance: number;
}

/** A closed line around a body or a hole in it. One point makes a disc, and two a capsule. */
export interface Outline {
  /** In the body's frame. A solid runs in the positive sense, and a hole in the negative one. */
  readonly points: readonly Readonly<Vec2>[];
  /** The body reaches this far beyond the line. */
  readonly rounding: number;
  /** Which of a compound's shapes it belongs to. */
  readonly shape: number;
  readonly isHole: boolean;
  /** That shape's own. */
  readonly color: Color | null;
  /** That shape is one. For a whole body, see its `sensor`. */
  readonly isSensor: boolean;
}

/** What a builder made, in order of creation. */
export interface Parts {
  bodies: Body[];
  links: Link[];
}

/** Where the energy went. Each loss is measured where it happens, and none is inferred. */
export interface Energy {
  /** Kinetic plus potential, as the first step began. */
  start: number;
  kinetic: number;
  /** Zero at the lowest edge of the area. */
  potential: number;
  /** Net work from outside: forces, impulses and every other change. */
  added: number;
  lost: { impacts: number; friction: number; drag: number; damping: number; breaks: number };
  /** Unexplained: kinetic + potential + all that was lost - start - added. */
  error: number;
}

/** A place where the engine gave up exactness, or could not satisfy the scene. */
export interface Warning {
  message: string;
  /** Of the first step that it happened in. */
  time: number;
  /** How many steps it happened in. */
  steps: number;
}

/** What `carom run --json` prints. Whatever has no name goes by its number. */
export interface Summary {
  time: number;
  steps: number;
  impacts: number;
  hash: string;
  momentum: [x: number, y: number];
  pressure: number;
  energy: Energy;
  bodies: {
    name: string;
    position: [x: number, y: number];
    /** Of mass. */
    center: [x: number, y: number];
    velocity: [x: number, y: number];
    angle: number;
    spin: number;
    radius: number;
    mass: number;
    inertia: number;
    /** Of one that has a name. */
    forces?: { type: BodyForceType; force: [x: number, y: number]; at: [x: number, y: number] }[];
  }[];
  links: { name: string; length: number; tension: number }[];
  joints: {
    name: string;
    type: JointType;
    angle?: number;
    offset?: number;
    force: [x: number, y: number];
    torque: number;
  }[];
  warnings: string[];
}
