// The definitions of many bodies and links at once.
import type { BodyDef, LinkEndLike, LinkKeys, SpringKeys } from "./definitions.js";
import type { ColorLike, Vec2Like } from "./values.js";

/** What each body of a row adds to the one before it. */
export interface RowStep {
  position?: Vec2Like;
  velocity?: Vec2Like;
  radius?: number;
  /** This and `phase` go to every term of its motion. */
  omega?: number;
  phase?: number;
  pulsePhase?: number;
  angle?: number;
  size?: Vec2Like;
  charge?: number;
}

/** Bodies that differ by even steps. */
export interface RowDef {
  first?: BodyDef;
  count?: number;
  step?: RowStep;
  /** Blended from the first body to the last, in place of `color`. */
  ramp?: readonly ColorLike[];
}

/** Some of a cloth's nodes: an edge, corners, or the one at `[column, row]`, counted from 0. */
export type Pin =
  | "top"
  | "bottom"
  | "left"
  | "right"
  | "edges"
  | "topLeft"
  | "topRight"
  | "bottomLeft"
  | "bottomRight"
  | "topCorners"
  | "corners"
  | readonly number[];

interface StrandKeys extends LinkKeys, SpringKeys {
  /** Of each node. */
  radius?: number | null;
  /** Of each node. */
  mass?: number | null;
  density?: number | null;
  velocity?: Vec2Like;
  /** Whether other bodies collide with its nodes and its main links; true if unset. */
  solid?: boolean;
  selfCollides?: boolean;
  pinColor?: ColorLike | null;
}

/** A grid of nodes. Its links are rods, unless there is a `stiffness` or a `frequency`. */
export interface ClothDef extends StrandKeys {
  /** Of the top left node. */
  position?: Vec2Like;
  columns?: number;
  rows?: number;
  spacing?: number;
  /** These nodes are fixed. */
  pinned?: Pin | readonly Pin[] | "none";
  /** Adds springs along both diagonals of each cell. */
  shear?: boolean;
  /** Adds springs that skip a node, across and down. */
  bend?: boolean;
  /** Of those two kinds. If unset it is the cloth's own, or for rods that of a 5 Hz spring. */
  braceStiffness?: number | null;
}

export type PinnedEnds = "both" | "from" | "to" | "none";

/** Equal links in a line. An end that is a point gets a node, and one on a body hangs on it. */
export interface ChainDef extends StrandKeys {
  from: LinkEndLike;
  to: LinkEndLike;
  /** Of links. */
  count?: number;
  /** Of the whole; the distance between the ends if unset. */
  length?: number | null;
  /** Which of the end nodes are fixed; both if unset. */
  pinned?: PinnedEnds;
}

/** A soft ball: a ring of nodes, joined by solid springs, with gas inside. */
export interface BlobDef extends LinkKeys {
  /** Of its centre. */
  position?: Vec2Like;
  velocity?: Vec2Like;
  radius?: number;
  /** Of nodes. */
  count?: number;
  /** Of the whole. */
  mass?: number | null;
  density?: number | null;
  /** Scales the pressure; 1 if unset. */
  firmness?: number;
  /** Of its slowest wobble. */
  dampingRatio?: number;
}
