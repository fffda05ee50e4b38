// The heading, the stopwatch and the keys, as src/draw/captions.cpp has them. Lengths are in points.
import type { World } from "../index.js";
import { rotated } from "./figure.js";
import type { Labels } from "./labels.js";
import { along, faded, inkColor, PIN_RED, type Rgba } from "./palette.js";
import type { Pen, TextStyle } from "./pen.js";

const MARGIN = 14;
const TOP_LINE = 36;
const TITLE: TextStyle = { size: 17, bold: true };
const COUNTERS: TextStyle = { size: 14, align: "right" };
const KEY_TEXT: TextStyle = { size: 12 };
const KEY_LENGTH = 110;
const KEY_HEIGHT = 21;
const DIAL_RADIUS = 20;
const DIAL_MARKS = 10;
const STOPWATCH_HEIGHT = 56;

/** What an overlay's colours or arrows mean. With neither, it is a note. */
export interface Key {
  caption: string;
  ramp?: Rgba[];
  arrow?: { span: number; width: number };
}

/** Each takes its place at once, so that labels keep clear of it, and is drawn over all else. */
export class Captions {
  readonly #pen: Pen;
  readonly #labels: Labels;
  readonly #keysOnRight: boolean;
  readonly #keysOnTop: boolean;
  readonly #parts: (() => void)[] = [];
  /** Of the room that is left for keys. */
  #top = 0;
  #keys = 0;

  /** The pen is an upright one. */
  constructor(pen: Pen, labels: Labels, { y, overlays }: World) {
    this.#pen = pen;
    this.#labels = labels;
    this.#keysOnTop = y === "up";
    this.#keysOnRight = y === "up" || overlays.axes;
  }

  addHeading(title: string, counters: string): void {
    const [pen, baseline] = [this.#pen, MARGIN + 13];
    const right = pen.size.x - MARGIN;
    const room = right - 2 * MARGIN - pen.widthOf(counters, COUNTERS);
    if (counters) this.#addText(counters, right, baseline, COUNTERS);
    if (title) this.#addText(pen.elided(title, room, TITLE), MARGIN, baseline, TITLE);
    if (title || counters) this.#top = TOP_LINE;
  }

  addStopwatch(reading: string, turns: number, isRunning: boolean): void {
    const [pen, ink] = [this.#pen, inkColor(this.#pen.ground)];
    const [x, y] = [pen.size.x - MARGIN - DIAL_RADIUS, TOP_LINE + STOPWATCH_HEIGHT / 2 + 2];
    const ray = (turn: number, from: number, to: number) => {
      const way = rotated({ x: 0, y: -1 }, 2 * Math.PI * turn);
      return pen.path([from, to].flatMap((radius) => [x + way.x * radius, y + way.y * radius]));
    };
    this.#parts.push(() => {
      ray(0, DIAL_RADIUS, DIAL_RADIUS + 4).stroke(6, ink);
      pen.circle(x, y, DIAL_RADIUS).fill(pen.ground);
      pen.stroke(2, ink);
      for (let mark = 0; mark < DIAL_MARKS; mark++) {
        ray(mark / DIAL_MARKS, DIAL_RADIUS - 5.5, DIAL_RADIUS - 3).stroke(1, ink);
      }
      ray(turns, -3, DIAL_RADIUS - 5).stroke(1.8, isRunning ? PIN_RED : ink);
      pen.circle(x, y, 2.2).fill(ink);
    });
    this.#addText(reading, x - DIAL_RADIUS - 9, y + 6, { ...TITLE, align: "right" });
    this.#top = TOP_LINE + STOPWATCH_HEIGHT;
    this.#labels.reserve([
      { x: x - DIAL_RADIUS, y: TOP_LINE },
      { x: pen.size.x, y: this.#top },
    ]);
  }

  /** The samples stand at the picture's edge, one above another, and the words beside them. */
  addKey({ caption, ramp, arrow }: Key): void {
    const pen = this.#pen;
    const stacked = MARGIN + KEY_HEIGHT * this.#keys++;
    const y = this.#keysOnTop ? this.#top + stacked : pen.size.y - stacked;
    const sample = ramp ? KEY_LENGTH : (arrow?.span ?? 0);
    const indent = sample > 0 ? sample + 10 : 0;
    const width = indent + pen.widthOf(caption, KEY_TEXT);
    const left = this.#keysOnRight ? pen.size.x - MARGIN - width : MARGIN;
    const x = this.#keysOnRight ? left + width - sample : left;
    this.#parts.push(() => {
      pen.path([left, y, left + width, y]).stroke(KEY_HEIGHT - 1, faded(pen.ground, 7 / 8));
      for (let at = 0; ramp && at <= sample; at += 2) {
        pen.circle(x + at, y, 3.5).fill(along(ramp, at / sample));
      }
      if (arrow) pen.arrow({ x, y }, { x: sample, y: 0 }, inkColor(pen.ground), arrow.width);
      pen.text(caption, this.#keysOnRight ? left : left + indent, y + 4, KEY_TEXT);
    });
    this.#labels.reserve([
      { x: left - KEY_HEIGHT / 2, y: y - KEY_HEIGHT / 2 },
      { x: left + width + KEY_HEIGHT / 2, y: y + KEY_HEIGHT / 2 },
    ]);
  }

  draw(): void {
    this.#pen.resume();
    for (const part of this.#parts) part();
  }

  #addText(words: string, x: number, y: number, style: TextStyle): void {
    const width = this.#pen.widthOf(words, style);
    const left = style.align === "right" ? x - width : x;
    this.#labels.reserve([
      { x: left, y: y - style.size },
      { x: left + width, y: y + 4 },
    ]);
    this.#parts.push(() => {
      this.#pen.text(words, x, y, style);
    });
  }
}
