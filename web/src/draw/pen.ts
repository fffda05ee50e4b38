import type { Box, Vec2 } from "../index.js";
import { css, faded, inkColor, legibleOn, type Rgba } from "./palette.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** In points. */
export const ARROW_WIDTH = 1.5;

export interface TextStyle {
  /** In the pen's units. */
  size: number;
  align?: CanvasTextAlign;
  bold?: boolean;
  /** The ink's if unset. */
  color?: Rgba;
}

/**
 * Draws shapes in the world's units. A canvas works in single precision, and takes what is very small
 * for nothing, so it is given numbers that are about as large as pixels, whatever the world's are.
 */
export class Pen {
  /** Pixels for each unit of the world. */
  readonly scale: number;
  /** The world's units in one point, which is what sizes of marks and text are given in. */
  readonly point: number;
  /** The canvas's, in points. */
  readonly size: Vec2;
  /** The canvas is given a place less this origin, times this zoom. */
  #origin: Vec2;
  #zoom: number;
  /** Setting a style costs more than drawing a small shape, so each is set only as it changes. */
  #fill: Rgba | undefined;

  /** `transform` is from the world to pixels, and `density` is in pixels for each point. */
  constructor(
    readonly context: Context,
    readonly transform: DOMMatrix,
    readonly density: number,
    readonly ground: Rgba,
    /** As in the light theme, where pale colours need an outline. */
    readonly isOnPaper = false,
  ) {
    const { a, b, c, d } = transform;
    this.scale = this.#zoom = Math.sqrt(Math.abs(a * d - b * c));
    this.point = density / this.scale;
    this.size = { x: context.canvas.width / density, y: context.canvas.height / density };
    this.#origin = this.fromPoints({ x: 0, y: 0 });
    context.lineCap = context.lineJoin = "round";
    context.textBaseline = "alphabetic";
    context.setLineDash([]);
    context.lineDashOffset = 0;
    this.resume();
  }

  /** After another pen, or anything else, has used the context. */
  resume(): void {
    this.#applyTransform();
    this.#fill = undefined;
  }

  /** Puts this pen down, for one that draws upright and in points from the top left corner. */
  upright(): Pen {
    const { context, density, ground } = this;
    return new Pen(context, new DOMMatrix([density, 0, 0, density, 0, 0]), density, ground);
  }

  /** Where that pen has a place in the world. */
  toPoints({ x, y }: Vec2): Vec2 {
    const [{ a, b, c, d, e, f }, { density }] = [this.transform, this];
    return { x: (a * x + c * y + e) / density, y: (b * x + d * y + f) / density };
  }

  /** The way that a vector of the world points there. Its length is 1. */
  heading({ x, y }: Vec2): Vec2 {
    const { a, b, c, d } = this.transform;
    const angle = Math.atan2(b * x + d * y, a * x + c * y);
    return { x: Math.cos(angle), y: Math.sin(angle) };
  }

  fromPoints(at: Vec2): Vec2 {
    const { a, b, c, d, e, f } = this.transform;
    const [x, y, area] = [at.x * this.density - e, at.y * this.density - f, a * d - b * c];
    return { x: (d * x - c * y) / area, y: (a * y - b * x) / area };
  }

  /** The part of the world that holds the canvas. */
  get visible(): Box {
    const corners = [0, this.size.x].flatMap((x) =>
      [0, this.size.y].map((y) => this.fromPoints({ x, y })),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }

  /** Whether angles turn the other way than they do with y down. */
  get isMirrored(): boolean {
    const { a, b, c, d } = this.transform;
    return a * d < b * c;
  }

  /** Of a thin line that stands for what has that colour. */
  lineColor(color: Rgba): Rgba {
    return this.isOnPaper ? legibleOn(this.ground, color) : color;
  }

  /** This and `stroke` take the path that was begun last, unless they are given one. */
  fill(color: Rgba, path?: Path2D): void {
    if (color !== this.#fill) this.context.fillStyle = css((this.#fill = color));
    if (path) this.context.fill(path);
    else this.context.fill();
  }

  stroke(width: number, color: Rgba, path?: Path2D): void {
    this.context.lineWidth = width * this.#zoom;
    this.context.strokeStyle = css(color);
    if (path) this.context.stroke(path);
    else this.context.stroke();
  }

  /** With a casing in the ground's colour, so that it shows on any body. */
  casedStroke(width: number, color: Rgba): void {
    this.stroke(2.2 * width, faded(this.ground, (0.84 * (color & 255)) / 255));
    this.stroke(width, color);
  }

  /** A stroke in dashes, one in each `period`. */
  dashes(width: number, color: Rgba, period: number, path?: Path2D): void {
    this.context.setLineDash([0.4 * period * this.#zoom, 0.6 * period * this.#zoom]);
    this.stroke(width, color, path);
    this.context.setLineDash([]);
  }

  /**
   * Draws in a frame that has its origin at x and y, and has turned by `angle`. Any `Path2D` must be
   * `zoom` times as large as what it stands for.
   */
  inFrame(x: number, y: number, angle: number, zoom: number, draw: () => void): void {
    const [origin, size] = [this.#origin, this.#zoom / zoom];
    const [cos, sin] = [size * Math.cos(angle), size * Math.sin(angle)];
    this.context.transform(cos, sin, -sin, cos, this.#x(x), this.#y(y));
    [this.#origin, this.#zoom] = [{ x: 0, y: 0 }, zoom];
    draw();
    [this.#origin, this.#zoom] = [origin, this.scale];
    this.#applyTransform();
  }

  /** Begins a path that is a circle, or an arc of one. */
  circle(x: number, y: number, radius: number, from = 0, to = 2 * Math.PI): this {
    this.context.beginPath();
    this.context.arc(this.#x(x), this.#y(y), radius * this.#zoom, from, to);
    return this;
  }

  /** Begins a path through x₀, y₀, x₁, y₁, … */
  path(points: readonly number[]): this {
    this.context.beginPath();
    return this.trace(points);
  }

  /** Adds another such line to the path. */
  trace(points: readonly number[]): this {
    const { context } = this;
    context.moveTo(this.#x(points[0]), this.#y(points[1]));
    for (let i = 2; i < points.length; i += 2) {
      context.lineTo(this.#x(points[i]), this.#y(points[i + 1]));
    }
    return this;
  }

  box(x: number, y: number, width: number, height: number): this {
    this.context.beginPath();
    this.context.rect(this.#x(x), this.#y(y), width * this.#zoom, height * this.#zoom);
    return this;
  }

  /** `width` is in points. */
  arrow(from: Vec2, extent: Vec2, color = inkColor(this.ground), width = ARROW_WIDTH): void {
    const [{ x, y }, { x: dx, y: dy }] = [from, extent];
    const span = Math.hypot(dx, dy);
    if (!(span > 2 * this.point)) return;
    const head = Math.min(((3.5 + 3 * width) * this.point) / span, 0.5);
    const [neckX, neckY] = [x + dx * (1 - head), y + dy * (1 - head)];
    const [barbX, barbY] = [-0.42 * head * dy, 0.42 * head * dx];
    this.path([x, y, neckX, neckY]).stroke(width * this.point, color);
    this.path([x + dx, y + dy, neckX + barbX, neckY + barbY, neckX - barbX, neckY - barbY]);
    this.fill(color);
  }

  /** Text with a halo, which keeps it legible over other shapes. It is for an upright pen. */
  text(words: string, x: number, y: number, style: TextStyle): void {
    const { context } = this;
    this.#setFont(style);
    context.textAlign = style.align ?? "left";
    context.lineWidth = 0.3 * style.size * this.#zoom;
    context.strokeStyle = css(this.ground);
    context.strokeText(words, this.#x(x), this.#y(y));
    context.fillStyle = css((this.#fill = style.color ?? inkColor(this.ground)));
    context.fillText(words, this.#x(x), this.#y(y));
  }

  widthOf(words: string, style: TextStyle): number {
    this.#setFont(style);
    return this.context.measureText(words).width / this.#zoom;
  }

  /** As much of the text as fits in `room`. */
  elided(text: string, room: number, style: TextStyle): string {
    // No letter is narrower than a fifth of the size.
    const letters = Array.from(text.slice(0, Math.max((10 * room) / style.size, 2)));
    let shown = letters.join("");
    if (shown !== text) shown += "…";
    for (let width; letters.length > 0 && (width = this.widthOf(shown, style)) > room;) {
      letters.length = Math.max(
        Math.min(Math.ceil((letters.length * room) / width), letters.length - 1),
        0,
      );
      shown = `${letters.join("")}…`;
    }
    return shown;
  }

  #applyTransform(): void {
    const [{ a, b, c, d }, { scale }] = [this.transform, this];
    this.context.setTransform(a / scale, b / scale, c / scale, d / scale, 0, 0);
  }

  #setFont({ size, bold }: TextStyle): void {
    this.context.font = `${bold ? 700 : 400} ${size * this.#zoom}px system-ui, sans-serif`;
  }

  #x(x: number): number {
    return (x - this.#origin.x) * this.#zoom;
  }

  #y(y: number): number {
    return (y - this.#origin.y) * this.#zoom;
  }
}
