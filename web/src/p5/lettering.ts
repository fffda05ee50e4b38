// The outlines of the glyphs that `text` would draw, from either version of p5.js.
import { CaromError } from "../errors.js";
import type { Vec2 } from "../index.js";

/** A command of SVG path data, with absolute coordinates. */
type Command = [letter: string, ...coordinates: number[]];

/** A `p5.Font` of version 2. */
interface Font2 {
  data: object;
  textToPaths(text: string, x: number, y: number): Command[];
}

/** One of version 1, which holds a font of opentype.js. */
interface Font1 {
  font: {
    getPaths(
      ...layout: [line: string, x: number, y: number, size: number, options: object]
    ): { commands: OpenTypeCommand[] }[];
  };
  _handleAlignment(renderer: unknown, line: string, x: number, y: number): Vec2;
}

const COORDINATES = ["x1", "y1", "x2", "y2", "x", "y"] as const;
type OpenTypeCommand = { type: string } & Partial<Record<(typeof COORDINATES)[number], number>>;

/** The part of a sketch that sets text. @internal */
export interface Typesetter {
  _renderer: unknown;
  textFont(): Partial<Font1 & Font2> | string;
  textSize(): number;
  textLeading(): number;
  textAlign(): { horizontal: string; vertical: string };
  /** Only in version 2. */
  fontWidth(text: string): number;
}

/** @internal */
export interface Glyph {
  /** The middle of its box. */
  position: Vec2;
  /** SVG path data, about that. */
  path: string;
}

/** The share of a text's width or height that lies before the point that it is aligned to. */
const SHARE_BEFORE: Partial<Record<string, number>> = {
  center: 0.5,
  middle: 0.5,
  right: 1,
  bottom: 1,
};

function setLine1(sketch: Typesetter, font: Font1, line: string, x: number, y: number) {
  const start = font._handleAlignment(sketch._renderer, line, x, y);
  // `text` gives no options, and so gets neither kerning nor ligatures.
  return font.font
    .getPaths(line, start.x, start.y, sketch.textSize(), {})
    .map(({ commands }) =>
      commands.map((one): Command => [one.type, ...COORDINATES.flatMap((key) => one[key] ?? [])]),
    );
}

/** `text` leaves kerning to the browser, and `textToPaths` has its own. So each is set alone. */
function setLine2(sketch: Typesetter, font: Font2, line: string, x: number, y: number) {
  const share = SHARE_BEFORE[sketch.textAlign().horizontal] ?? 0;
  const start = x - share * sketch.fontWidth(line);
  let soFar = "";
  return Array.from(line, (character) => {
    if (character.length > 1) {
      throw new CaromError("text", `has "${character}", but p5.js 2 has no outlines beyond U+FFFF`);
    }
    const end = start + sketch.fontWidth((soFar += character));
    return font.textToPaths(character, end - (1 - share) * sketch.fontWidth(character), y);
  });
}

function toGlyph(commands: Command[]): Glyph {
  const numbers = commands.flatMap(([, ...coordinates]) => coordinates);
  const middle = [0, 1].map((axis) => {
    const along = numbers.filter((_, i) => i % 2 === axis);
    return (Math.min(...along) + Math.max(...along)) / 2;
  });
  const words = commands.map(
    ([letter, ...coordinates]) => letter + coordinates.map((at, i) => at - middle[i % 2]).join(" "),
  );
  return { position: { x: middle[0], y: middle[1] }, path: words.join("") };
}

/** Of `text(text, at.x, at.y)`, with the sketch's present font, size and alignment. @internal */
export function glyphsOf(sketch: Typesetter, text: string, at: Vec2): Glyph[] {
  const font = sketch.textFont();
  if (typeof font !== "object" || !(font.data ?? font.font)) {
    throw new CaromError(
      "textFont",
      "has no outlines; give it a TTF, OTF or WOFF font that loadFont has finished loading",
    );
  }
  const lines = text.replaceAll("\t", "  ").split(/\r?\n/);
  const linesAbove = (lines.length - 1) * (SHARE_BEFORE[sketch.textAlign().vertical] ?? 0);
  const glyphs = lines.flatMap((line, row) => {
    const y = at.y + (row - linesAbove) * sketch.textLeading();
    return font.data
      ? setLine2(sketch, font as Font2, line, at.x, y)
      : setLine1(sketch, font as Font1, line, at.x, y);
  });
  // A space has no more than a move.
  return glyphs.filter((commands) => commands.length > 2).map(toGlyph);
}
