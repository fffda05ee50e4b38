// What a world is made from: the keys of a scene, in camelCase. Time is in seconds and angles are in
// radians; length and mass are in any unit. Null leaves a field unset.
import type { Body } from "./body.js";
import type { BoxLike, ColorLike, Groups, Range, Vec2Like } from "./values.js";

export type BoundsType = "walls" | "open" | "wrap";

/** Where two surfaces meet, the lower restitution and the higher friction apply. */
interface Material {
  /** From 0 to 1; the world's if unset. */
  restitution?: number | null;
  /** The world's if unset. */
  friction?: number | null;
}

/** That of anything but a link. */
interface SolidMaterial extends Material {
  /** Holds it while it is not sliding. If unset it is its own `friction`, or else the world's. */
  staticFriction?: number | null;
  /** A torque against rolling of up to this × the radius × the normal force; the world's if unset. */
  rollingResistance?: number | null;
}

/** Of a body or a wall. */
interface SpecialSurface {
  /** A belt. On a wall it runs in the order of the points, and on a body as positive spin would. */
  surfaceSpeed?: number;
  /** A direction, which turns with a body. It blocks only what comes wholly from that side. */
  oneWay?: Vec2Like | null;
}

export interface Bounds extends SolidMaterial {
  /** With "open" the area only frames the picture. With "wrap" bodies come back on the far side. */
  type?: BoundsType;
}

export interface WorldDef {
  /** The bounded area, from the origin; 800 by 600 if unset. */
  size?: Vec2Like;
  bounds?: BoundsType | Bounds;
  /** An acceleration. */
  gravity?: Vec2Like;
  /** Steps a second; 60 if unset. */
  rate?: number;
  /** Decides every random draw. */
  seed?: number;
  /** Whether the engine may stop stepping groups that are at rest. */
  sleep?: boolean;
  /** The default for every surface; 1 if unset. */
  restitution?: number;
  /** The default for every surface; 0 if unset. */
  friction?: number;
  /** The default for surfaces that have neither kind of friction of their own. */
  staticFriction?: number | null;
  /**
   * Where gravity's potential is zero. If unset, the lowest edge of the area, or the origin if the
   * bounds are open and there is no `size`.
   */
  datum?: Vec2Like | null;
  /** The default for every surface; 0 if unset. */
  rollingResistance?: number;
  /** Whether each step lists its `events`. Handlers work either way. */
  events?: boolean;
}

/** What bodies, links and walls share. */
export interface Surface extends Material {
  color?: ColorLike | null;
  /** From 0 to 31. */
  group?: number;
  /** Two things pass through each other if either ignores the other's group. */
  ignores?: Groups;
}

/** One term of a driven body's motion: amplitude·sin(omega·t + phase). */
export interface Harmonic<Vector = Vec2Like> {
  amplitude: Vector;
  /** Radians a second. */
  omega: number;
  phase?: number;
}

/** Adds amplitude·sin(omega·t + phase) to the radius that a disc is drawn with, and to no other. */
export type Pulse = Harmonic<number>;

/** Which places the subpaths of a path enclose, as in SVG. */
export type FillRule = "nonzero" | "evenodd";

interface BoxKeys {
  /** Width and height, about the origin. */
  size?: Vec2Like | null;
  /** The radius that corners are rounded to. Sides stay put. */
  rounding?: number | null;
}

interface PolygonKeys extends Pick<BoxKeys, "rounding"> {
  /** An outline that does not cross itself, convex or not, in either winding. */
  points?: readonly Vec2Like[] | null;
  /** In that outline. */
  holes?: readonly (readonly Vec2Like[])[] | null;
  /** SVG path data. Its subpaths make islands and holes. */
  path?: string | null;
  /** "nonzero" if unset. */
  fillRule?: FillRule | null;
  /** A regular polygon within `radius`. At angle 0 an edge is flat on the side of greatest y. */
  sides?: number | null;
}

/** A shape has a `size`, `points`, a `path`, `sides` or a `length`. With none it is a disc. */
interface ShapeKeys extends BoxKeys, PolygonKeys {
  /** A capsule along x: between the centres of its ends. */
  length?: number | null;
}

/** One shape of a compound. Its material and colour are the body's, if unset. */
export interface ShapeDef extends ShapeKeys, SolidMaterial {
  /** Of its origin, in the body's frame. */
  position?: Vec2Like;
  angle?: number;
  /** Of a disc, a regular polygon or a capsule; 10 if unset. */
  radius?: number | null;
  density?: number | null;
  color?: ColorLike | null;
  /** It reports what overlaps it, and pushes nothing. Beside solid shapes it has no mass. */
  sensor?: boolean;
}

interface AnyShapeKeys extends ShapeKeys {
  /** Those of a compound. */
  shapes?: readonly ShapeDef[] | null;
}

/** What all ways of making bodies share. */
interface BodyKeys<Amount> extends Surface, SolidMaterial, SpecialSurface {
  /** Unique, unless empty. Where there are many bodies, "ball" names them "ball0", "ball1", ... */
  name?: string;
  /** Of its centre of mass. */
  velocity?: Vec2Like;
  /** Of a disc, a regular polygon or a capsule; 10 if unset. */
  radius?: Amount;
  angle?: Amount;
  /** Radians a second. */
  spin?: Amount;
  mass?: number | null;
  /** Mass for each unit of area, in place of `mass`; 1 if unset. */
  density?: number | null;
  /** About the centre of mass; that of the shape if unset. */
  inertia?: number | null;
  /** Never moves. */
  fixed?: boolean;
  /** If false, nothing turns it. */
  rotates?: boolean;
  /** If false it passes through bodies, though not walls or the bounds. */
  collides?: boolean;
  /** Keeps the velocity and spin that it is given, and nothing pushes it back. */
  driven?: boolean;
  /** Drives it along its position plus the sum of these. */
  motion?: readonly Harmonic[];
  /** For a disc only. */
  pulse?: Pulse | null;
  /** It reports what overlaps it, and pushes nothing. */
  sensor?: boolean;
  /** Its share of the world's gravity; 1 if unset. */
  gravityScale?: number;
  /** Slows it by this × its velocity, whatever its mass. */
  linearDrag?: number;
  /** The same for its spin. */
  spinDrag?: number;
  /** Electric. It acts at the centre of mass. */
  charge?: number;
}

export interface DiscDef extends BodyKeys<number> {
  /** Of the origin of its frame, in which its shape is given. */
  position?: Vec2Like;
}

export interface BoxDef extends Omit<DiscDef, "radius" | "pulse">, BoxKeys {
  size: Vec2Like;
}

/** It has `points`, a `path` or `sides`. */
export interface PolygonDef extends Omit<DiscDef, "pulse">, PolygonKeys {}

export interface CapsuleDef extends Omit<DiscDef, "pulse"> {
  /** Along x, between the centres of its ends. */
  length: number;
}

/** A body of any shape. */
export interface BodyDef extends DiscDef, AnyShapeKeys {}

interface RandomBodyKeys extends BodyKeys<Range>, AnyShapeKeys {
  /** At a random heading, and added to `velocity`. */
  speed?: Range;
  /** In place of `mass` or `density`. */
  massPerRadius?: number | null;
  /** To draw from, in place of `color`. */
  colors?: readonly ColorLike[];
}

/** Bodies at random places, overlapping nothing that they could collide with. */
export interface ScatterDef extends RandomBodyKeys {
  count?: number;
  /** Holds each body whole; the world's area if unset. */
  region?: BoxLike | null;
}

/** Makes bodies at an even pace, the first at once. */
export interface EmitterDef extends RandomBodyKeys {
  position?: Vec2Like;
  /** Bodies a second; 10 if unset, and 0 pauses it. */
  rate?: number;
  /** In seconds; for ever if unset. */
  lifetime?: Range | null;
  /** The angle that it points at. */
  direction?: number;
  /** The whole width of the fan of headings; a full turn if unset. */
  spread?: number;
  /** The last seconds of a life, over which a body fades. */
  fade?: number;
  /** Blended over each life, in place of `color`. */
  ramp?: readonly ColorLike[];
  /** They start anywhere in it, in place of `position`. */
  region?: BoxLike | null;
  /** It stops once it has made this many. */
  count?: number | null;
}

/** A fixed, two-sided wall: a polyline through `points`, or a ring of `radius` about `center`. */
export interface WallDef extends Surface, SolidMaterial, SpecialSurface {
  points?: readonly Vec2Like[];
  center?: Vec2Like | null;
  radius?: number | null;
  /** Half of it lies on each side, and ends are round. */
  thickness?: number;
  /** Makes a ring an arc, from the first angle the growing way round to the second. */
  angles?: Range | null;
}

export interface Ray {
  from: Vec2Like;
  to: Vec2Like;
  /** Whatever is in these groups lets the ray through. */
  ignores?: Groups;
}

// Links

/** A body or its name, the point `at` in a body's own frame, or a fixed point. */
export type LinkEndLike = Body | string | { body: Body | string | null; at?: Vec2Like } | Vec2Like;

export interface LinkKeys extends Surface {
  /** Unique among links, unless empty. A builder numbers its parts: "net0", "net1", ... */
  name?: string;
  /** It breaks at any tension above this. */
  strength?: number | null;
  thickness?: number;
}

export interface SpringKeys {
  /** Force for each length. */
  stiffness?: number | null;
  /** Force for each speed. */
  damping?: number | null;
  /** In place of `stiffness`: the hertz at which the two bodies would ring on this spring alone. */
  frequency?: number | null;
  /** In place of `damping`; 1 is critical. */
  dampingRatio?: number | null;
}

/** Keeps its length. */
export interface RodDef extends LinkKeys {
  from: LinkEndLike;
  to: LinkEndLike;
  /** At rest; the distance between the ends if unset. */
  length?: number | null;
  /** Whether bodies and walls meet the link itself. */
  solid?: boolean;
  /** Whether the two joined bodies collide. If unset they do, except on a rod. */
  collides?: boolean;
}

/** Is slack when shorter than its length, and never longer. */
export interface RopeDef extends RodDef {
  /** It runs over ideal pulleys at these fixed points, in order. */
  through?: readonly Vec2Like[];
}

/** Pulls with stiffness × stretch + damping × the rate of stretching. */
export interface SpringDef extends RodDef, SpringKeys {}

// Joints

/** Turns a hinge or a wheel, or moves a slider. */
export interface Motor {
  /** Of `to`, less that of `from`. A motor without one is a brake. For a servo it is the most. */
  speed?: number | null;
  /** The most that it has; unlimited if unset. */
  torque?: number | null;
  /** The same, on a slider. */
  force?: number | null;
  /** Makes it a servo, which goes to this angle or offset. */
  target?: number | null;
}

/** A joint's angle and offset count from how its bodies stand as it is made, and never wrap. */
export interface JointDef extends SpringKeys {
  /** A body or its name; the ground if unset. */
  from?: Body | string | null;
  to: Body | string;
  /** Its place in the world; the position of `to` if unset. */
  at?: Vec2Like | null;
  /** In the world. It turns with `from`. If unset it is x for a slider, and y for a wheel. */
  axis?: Vec2Like | null;
  /** The least and the most of a hinge's angle, or of the offset of a slider or a wheel. */
  limits?: ArrayLike<number> | null;
  motor?: Motor | null;
  /** Of gears: the spin of `to` is this × that of `from`. */
  ratio?: number | null;
  /** Unique among joints, unless empty. */
  name?: string;
  /** It breaks at any force above this, and gears at a torque. */
  strength?: number | null;
  /** At its limits; the world's if unset. */
  restitution?: number | null;
  /** Whether the two joined bodies collide; false if unset. */
  collides?: boolean;
  color?: ColorLike | null;
}

/** The bodies turn about one point. */
export type HingeDef = Omit<JointDef, "axis" | "ratio">;
/** `to` slides along the axis, and turns with `from`. */
export type SliderDef = Omit<JointDef, "ratio">;
/** `to` slides along the axis, and turns freely. A spring acts along the axis. */
export type WheelDef = SliderDef;
/** The bodies move as one, unless a spring lets it bend. */
export type WeldDef = Omit<HingeDef, "limits" | "motor" | "restitution">;
/** The bodies' spins keep a ratio. It holds neither in place. */
export type GearDef = Pick<JointDef, "from" | "to" | "name" | "strength" | "collides" | "color"> & {
  ratio: number;
};

// Forces

interface ForceKeys {
  /** Unless it is empty, the force acts only on bodies in these groups. */
  groups?: Groups;
}

interface LocalForceKeys extends ForceKeys {
  /** Limits the force to the share of each body that is inside it. */
  region?: BoxLike | null;
}

/** Slows every body by constant + linear·v + quadratic·v², whatever its mass. */
export interface DragDef extends LocalForceKeys {
  constant?: number;
  linear?: number;
  quadratic?: number;
}

/** Resists with a force of width × (linear·v + quadratic·v²). */
export interface FluidDef extends LocalForceKeys {
  linear?: number;
  quadratic?: number;
  /** Mass for each unit of area. Bodies that are less dense float. */
  density?: number;
  /** Of the current. */
  velocity?: Vec2Like;
}

/** Brings every body toward the air's velocity, at linear·v + quadratic·v², whatever its mass. */
export interface WindDef extends LocalForceKeys {
  velocity: Vec2Like;
  /** 1 if unset. */
  linear?: number;
  quadratic?: number;
  /** The most that gusts change the air's velocity, as a share of its speed. */
  gust?: number;
  /** Of the slowest gusts, in seconds. */
  gustPeriod?: number;
}

/** Accelerates every body toward a point by strength / r². */
export interface AttractorDef extends LocalForceKeys {
  position?: Vec2Like;
  /** Repels if negative. */
  strength: number;
  /** A length s, which makes the potential that of a distance √(r² + s²). */
  softening?: number;
}

/** Newton's law between every two bodies: a force of constant·m₁·m₂ / r². */
export interface GravitationDef extends ForceKeys {
  constant?: number;
  /** As for an attractor. */
  softening?: number;
}

/** A uniform electric field: a force of charge × field. */
export interface ElectricDef extends LocalForceKeys {
  field: Vec2Like;
}

/** A uniform magnetic field across the plane: a force of charge × field × (vy, −vx). */
export interface MagneticDef extends LocalForceKeys {
  field: number;
}

/** Coulomb's law between every two bodies: a repulsion of constant·q₁·q₂ / r². */
export interface CoulombDef extends ForceKeys {
  constant?: number;
  /** As for an attractor. */
  softening?: number;
}

/** Between every two bodies, a potential of 4·epsilon·((sigma/r)¹² − (sigma/r)⁶). */
export interface LennardJonesDef extends ForceKeys {
  /** The depth of the well. */
  epsilon?: number;
  /** The well is deepest at 2^(1/6) times this distance. */
  sigma?: number;
  /** The distance at which the force ends; 2.5 × sigma if unset. */
  cutoff?: number | null;
}

/** A `force` or a `potential`, as formulas in x, y, vx, vy, t, m, q and the `parameters`. */
export interface FormulaDef extends LocalForceKeys {
  /** Along x and along y. */
  force?: readonly (string | number)[] | null;
  /** An energy, with no vx or vy. The force is down its slope. */
  potential?: string | null;
  parameters?: Readonly<Record<string, number>>;
}
