import { css, faded, inkColor, type Rgba } from "./palette.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Draws shapes in the world's units, under the transform that the context has. */
export class Pen {
  readonly transform: DOMMatrix;
  /** Pixels for each unit of the world. */
  readonly scale: number;
  /** The world's units in one point, which is what sizes of marks and text are given in. */
  readonly point: number;
  /** Setting a style costs more than drawing a small shape, so each is set only as it changes. */
  #fill: Rgba | undefined;

  /** `density` is in pixels for each point. */
  constructor(
    readonly context: Context,
    readonly density: number,
    readonly ground: Rgba,
  ) {
    const { a, b, c, d } = (this.transform = context.getTransform());
    this.scale = Math.sqrt(Math.abs(a * d - b * c));
    this.point = density / this.scale;
    context.lineCap = context.lineJoin = "round";
    context.textBaseline = "alphabetic";
    context.setLineDash([]);
    context.lineDashOffset = 0;
  }

  /** This and `stroke` take the path that was begun last, unless they are given one. */
  fill(color: Rgba, path?: Path2D): void {
    if (color !== this.#fill) this.context.fillStyle = css((this.#fill = color));
    if (path) this.context.fill(path);
    else this.context.fill();
  }

  stroke(width: number, color: Rgba, path?: Path2D): void {
    this.context.lineWidth = width;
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
    this.context.setLineDash([0.4 * period, 0.6 * period]);
    this.stroke(width, color, path);
    this.context.setLineDash([]);
  }

  /** Draws in a frame that has its origin at x and y, and has turned by `angle`. */
  inFrame(x: number, y: number, angle: number, draw: () => void): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    this.context.transform(cos, sin, -sin, cos, x, y);
    draw();
    this.context.setTransform(this.transform);
  }

  /** Begins a path that is a circle, or an arc of one. */
  circle(x: number, y: number, radius: number, from = 0, to = 2 * Math.PI): this {
    this.context.beginPath();
    this.context.arc(x, y, radius, from, to);
    return this;
  }

  /** Begins a path through x₀, y₀, x₁, y₁, … */
  path(points: readonly number[]): this {
    this.context.beginPath();
    return this.trace(points);
  }

  /** Adds another such line to the path. */
  trace(points: readonly number[]): this {
    this.context.moveTo(points[0], points[1]);
    for (let i = 2; i < points.length; i += 2) this.context.lineTo(points[i], points[i + 1]);
    return this;
  }

  box(x: number, y: number, width: number, height: number): this {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    return this;
  }

  arrow(x: number, y: number, dx: number, dy: number): void {
    const span = Math.hypot(dx, dy);
    if (!(span > 2 * this.point)) return;
    const head = Math.min((8 * this.point) / span, 0.5);
    const [neckX, neckY] = [x + dx * (1 - head), y + dy * (1 - head)];
    const [barbX, barbY] = [-0.42 * head * dy, 0.42 * head * dx];
    const ink = inkColor(this.ground);
    this.path([x, y, neckX, neckY]).stroke(1.5 * this.point, ink);
    this.path([x + dx, y + dy, neckX + barbX, neckY + barbY, neckX - barbX, neckY - barbY]);
    this.fill(ink);
  }

  /** Text with a halo, which keeps it legible over other shapes. `size` is in the pen's units. */
  text(words: string, x: number, y: number, size: number, align: CanvasTextAlign, weight = 400) {
    const { context } = this;
    context.font = `${weight} ${size}px system-ui, sans-serif`;
    context.textAlign = align;
    context.lineWidth = 0.3 * size;
    context.strokeStyle = css(this.ground);
    context.strokeText(words, x, y);
    context.fillStyle = css((this.#fill = inkColor(this.ground)));
    context.fillText(words, x, y);
  }

  /** Puts this pen down, for one that draws upright and in points from the top left corner. */
  upright(): Pen {
    this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
    return new Pen(this.context, this.density, this.ground);
  }
}
