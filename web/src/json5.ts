// Writes JavaScript values as text for the engine's readers. Unlike JSON.stringify, it hides no
// mistake: NaN stays NaN, and what has no spelling is an error.
import { CaromError, refuse } from "./errors.js";
import { Thing } from "./thing.js";
import { isList, isObject } from "./values.js";

/** Far deeper than any scene, so only an object that holds itself gets there. */
const MOST_LEVELS = 16;

/** A key whose value is undefined is left out, and so takes its default. @internal */
export function toJson5(value: unknown, path = "", level = 0): string {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "boolean" || typeof value === "bigint" || value === null) {
    return String(value);
  }
  if (!isObject(value)) refuse(path, "a number, text, a list or an object", value);
  if (level > MOST_LEVELS) throw new CaromError(path, "is nested too deeply; does it hold itself?");
  if (value instanceof Thing) {
    throw new CaromError(path, "cannot be a body, a link or any other part of a world");
  }

  const plain = asPlain(value);
  if (typeof plain === "string") return `"${plain}"`;
  if (isList(plain)) {
    const items = Array.from(plain, (item, at) => toJson5(item, `${path}[${at}]`, level + 1));
    return `[${items.join()}]`;
  }
  const members: string[] = [];
  for (const [key, item] of Object.entries(plain)) {
    if (item === undefined) continue;
    members.push(
      `${JSON.stringify(key)}:${toJson5(item, path ? `${path}.${key}` : key, level + 1)}`,
    );
  }
  return `{${members.join()}}`;
}

/** Takes from a p5.Color, a p5.Vector, a DOMRect and the like what a scene would say. */
function asPlain(value: Record<string, unknown>): string | object {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (!prototype || !Object.getPrototypeOf(prototype) || isList(value)) return value;
  if ("x" in value && "y" in value) {
    const { x, y, width, height } = value;
    return { x, y, width, height };
  }
  if (value instanceof Promise) throw new CaromError("", "got a Promise; is an `await` missing?");
  // Red, green, blue and alpha from 0 to 1, in every version and colour mode of p5.js.
  const channels = value._array;
  if ("setAlpha" in value && Array.isArray(channels)) return `#${channels.map(toHex).join("")}`;
  return value;
}

function toHex(channel: number): string {
  const byte = Math.round(255 * Math.min(Math.max(channel, 0), 1));
  return byte.toString(16).padStart(2, "0");
}
