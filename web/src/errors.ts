/** A bad value, or something that was removed. The call that throws it changes nothing. */
export class CaromError extends Error {
  override name = "CaromError";

  constructor(
    /** The field or argument at fault, such as "radius" or "points[2]". */
    readonly field: string,
    /** The message without the field. */
    readonly reason: string,
  ) {
    super(field ? `${field}: ${reason}` : reason);
  }
}

/** A mistake in a scene. */
export class SceneError extends CaromError {
  override name = "SceneError";

  constructor(
    field: string,
    reason: string,
    /** Counts from 1. It is 0 for a scene given as an object, and for a mistake in an override. */
    readonly line = 0,
    /** Counts Unicode code points from 1, or is 0 like `line`. */
    readonly column = 0,
    message?: string,
  ) {
    super(field, reason);
    if (message) this.message = message;
  }
}

/** @internal */
export const REMOVED = "was removed from the world";

/** Throws "field: must be `wanted`, got ...". @internal */
export function refuse(field: string, wanted: string, got: unknown): never {
  throw new CaromError(field, `must be ${wanted}, got ${describe(got)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value)}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${String(value)}n`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value ? "an object" : String(value);
}

/** How the engine tells of a failure. Only the readers of scenes give the last three. @internal */
export interface Problem {
  field: string;
  reason: string;
  line?: number;
  column?: number;
  message?: string;
}

/** The engine's words in camelCase, except those that `typed` spells its way. @internal */
export function reword({ field, reason }: Problem, typed = ""): [string, string] {
  // An object knows its world, so its id can only be stale.
  if (reason === "is not in this world") return [field, REMOVED];
  const convert = (word: string) =>
    typed.includes(word) ? word : word.replace(/_(.)/g, (_, first: string) => first.toUpperCase());
  // What is in quotes is the user's own text, unless it is a key that they may have meant.
  const words = reason.startsWith("unknown key") ? /\w+/g : /"[^"]*"|\w+/g;
  return [
    field.replace(/\w+/g, convert),
    reason.replace(words, (word) => (word.startsWith('"') ? word : convert(word))),
  ];
}
