// The small values of the API, and the checks of their types. Their ranges are the engine's to check.
import { refuse } from "./errors.js";

/** A point or a vector. y points down, and a positive angle turns x toward y. */
export interface Vec2 {
  x: number;
  y: number;
}

/** `[x, y]`, `{x, y}` or a `p5.Vector`. */
export type Vec2Like = Readonly<Vec2> | ArrayLike<number>;

/** An upright rectangle, from its top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A `Box`, or `[x, y, width, height]`. */
export type BoxLike = Readonly<Box> | ArrayLike<number>;

export interface Segment {
  from: Vec2;
  to: Vec2;
}

/** One number, or `[low, high]` for a uniform draw. */
export type Range = number | ArrayLike<number>;

/** "#rrggbb", or "#rrggbbaa" unless it is opaque. */
export type Color = string;

/** A CSS name, "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", "rgb(…)", "hsl(…)" or a `p5.Color`. */
export type ColorLike = string | { setAlpha(alpha: number): void };

/** Collision groups, each from 0 to 31. */
export type Groups = readonly number[];

/** @internal */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @internal */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** @internal */
export function toNumber(field: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(field, "a number", value);
}

/** @internal */
export function toFlag(field: string, value: unknown): number {
  return typeof value === "boolean" ? Number(value) : refuse(field, "true or false", value);
}

/** @internal */
export function toVec2(field: string, value: unknown): Vec2 {
  if (isList(value)) {
    if (value.length === 2) return both(field, value[0], value[1]);
  } else if (isObject(value) && (value.x !== undefined || value.y !== undefined)) {
    return both(field, value.x, value.y);
  }
  return refuse(field, "[x, y] or {x, y}", value);
}

/** Takes a point as one argument or as two. @internal */
export function toPoint(field: string, first: unknown, second: unknown): Vec2 {
  return typeof first === "number" ? both(field, first, second) : toVec2(field, first);
}

function both(field: string, x: unknown, y: unknown): Vec2 {
  if (typeof x !== "number") refuse(`${field}.x`, "a number", x);
  if (typeof y !== "number") refuse(`${field}.y`, "a number", y);
  return { x, y };
}
