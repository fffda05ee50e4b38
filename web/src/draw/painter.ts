import type { Body, Joint, Link, World } from "../index.js";
import { drawAxes, drawGrid, gridStep } from "./axes.js";
import {
  drawBodies,
  drawCharges,
  drawImage,
  leadingBodies,
  lookAtBody,
  markBody,
  readBodies,
  type BodyFacts,
  type DrawnBodies,
} from "./bodies.js";
import { Captions, type Key } from "./captions.js";
import { FreeBodies } from "./free-body.js";
import { JointPicture, lookAtJoint, type JointFacts } from "./joints.js";
import { Labels } from "./labels.js";
import { LinkPicture, lookAtLink, type LinkFacts } from "./links.js";
import { addNames } from "./names.js";
import { brief, clockText, roundUp, withUnit } from "./numbers.js";
import * as palette from "./palette.js";
import { Pen, type Context } from "./pen.js";
import { Ruler } from "./ruler.js";
import { SpeedScale, TensionScale } from "./scales.js";
import { drawEmitters, drawForces, drawWalls } from "./scenery.js";
import { Stopwatch } from "./stopwatch.js";
import { Strobe } from "./strobe.js";
import { Survey } from "./survey.js";
import { Trails } from "./trails.js";

const MOST_FOLLOWED = 200;
/** In pixels: how far a trail may stray from its body's path. */
const TRAIL_TOLERANCE = 0.2;
/** Of playing, for one turn of the stopwatch's hand. */
const SECONDS_IN_A_TURN = 10;

export const groundOf = ({ background, theme }: World) =>
  background ? palette.rgba(background) : theme === "light" ? palette.PAPER : palette.BACKGROUND;

/** What a picture singles out. */
export interface Marked {
  bodies?: readonly Body[];
  joint?: Joint;
}

/** Draws a world on a canvas, as the window's `Illustrator` in src/draw does. */
export class Painter {
  /** A thumbnail has no room for them. */
  hasKeys = true;

  #world: World;
  readonly #bodies = new Survey<Body, BodyFacts>();
  readonly #links = new Survey<Link, LinkFacts>();
  readonly #joints = new Survey<Joint, JointFacts>();
  readonly #trails = new Trails();
  readonly #strobe = new Strobe();
  readonly #speeds = new SpeedScale();
  readonly #tensions = new TensionScale();
  readonly #forces = new FreeBodies();
  /** For each list of bodies that the world has had. */
  readonly #leaders = new WeakMap<readonly Body[], Body[]>();
  /** In the world's units. It is 0 until a picture has shown what a pixel is. */
  #tolerance = 0;

  constructor(
    world: World,
    readonly ruler = new Ruler(),
    readonly stopwatch = new Stopwatch(),
  ) {
    this.#world = world;
  }

  /** To be called at the start and after each step. */
  observe(): void {
    const followed = this.#followed();
    this.#trails.observe(this.#world, followed, this.#tolerance);
    this.#strobe.observe(this.#world, followed);
  }

  /** To the same run at another time. Its trails, images and scales stay. */
  turnTo(world: World): void {
    this.#world = world;
    this.#strobe.skipTo(world, this.#followed());
  }

  /** It leaves the context as it was, and paints no background. `transform` leads to its pixels. */
  draw(
    context: Context,
    transform: DOMMatrix,
    density: number,
    blend: number,
    marked: Marked = {},
  ) {
    context.save();
    try {
      const ground = groundOf(this.#world);
      const isOnPaper = this.#world.theme === "light" && !palette.isDark(ground);
      const pen = new Pen(context, transform, density, ground, isOnPaper);
      if (pen.scale > 0) this.#draw(pen, blend, marked);
    } finally {
      context.restore();
    }
  }

  /** Those that leave trails and images. */
  #followed(): readonly Body[] {
    const { trails, strobe } = this.#world;
    if (trails.seconds === 0 && strobe === 0) return [];
    if (trails.bodies.length > 0) return trails.bodies.filter(({ exists }) => exists);
    const { bodies } = this.#world;
    const leaders = this.#leaders.get(bodies) ?? leadingBodies(bodies, MOST_FOLLOWED);
    this.#leaders.set(bodies, leaders);
    return leaders;
  }

  #draw(pen: Pen, blend: number, marked: Marked): void {
    const world = this.#world;
    const { overlays, linkCount, units } = world;
    const time = Math.max(0, world.time - (1 - blend) / world.rate);
    this.#tolerance = TRAIL_TOLERANCE / pen.scale;

    const bodyFacts = this.#bodies.of(world.bodies, (body) => lookAtBody(body, linkCount));
    const bodies = readBodies(world, pen, blend, bodyFacts);
    const [linkColors, keys] = this.#tensions.measure(world, pen);
    const links = new LinkPicture(
      world,
      pen,
      blend,
      this.#links.of(world.links, lookAtLink),
      linkColors,
    );
    const jointFacts = this.#joints.of(world.joints, lookAtJoint);
    const joints = new JointPicture(world, pen, blend, jointFacts, bodies);
    keys.push(...this.#speeds.measure(world, pen), ...this.#forces.measure(world));
    if (overlays.speed) this.#speeds.color(bodies);

    const sheet = pen.upright();
    const labels = new Labels(sheet);
    const captions = new Captions(sheet, labels, world);
    this.#caption(captions, time, this.hasKeys ? [...keys, ...this.#notes(pen)] : []);
    pen.resume();

    if (overlays.grid) drawGrid(pen);
    drawForces(world, pen);
    drawEmitters(world, pen);
    if (overlays.axes) drawAxes(pen, units.length, labels);
    this.#drawPast(pen, bodies, time);
    drawWalls(world, pen, time);
    links.drawLinks(false);
    joints.drawArms();
    drawBodies(world, pen, bodies, time);
    this.#forces.drawVeils(pen, bodies);
    drawCharges(pen, bodies);
    links.drawLinks(true);
    links.drawPins();
    joints.drawMarks();
    for (const body of marked.bodies ?? []) markBody(pen, bodies, world.bodies.indexOf(body));
    if (marked.joint) joints.select(world.joints.indexOf(marked.joint));

    if (overlays.velocity) this.#speeds.drawArrows(pen, bodies, labels);
    this.#forces.drawArrows(pen, bodies, labels);
    if (overlays.names) addNames(world, pen, bodies, labels);
    this.#forces.addLabels(world, pen, labels);
    if (overlays.ruler) this.ruler.draw(pen, units.length, labels);
    else this.ruler.hide();
    labels.draw();
    captions.draw();
  }

  #drawPast(pen: Pen, bodies: DrawnBodies, time: number): void {
    const world = this.#world;
    const followed = new Set(this.#followed());
    if (followed.size === 0) return;
    const indices = new Map<number, number>();
    world.bodies.forEach((body, i) => {
      if (followed.has(body)) indices.set(body.number, i);
    });
    this.#trails.draw(world, pen, bodies, indices, time);

    const [{ speed, velocity }, factor] = [world.overlays, this.#speeds.factor(pen)];
    for (const image of world.strobe > 0 ? this.#strobe.images(time) : []) {
      const i = indices.get(image.number);
      if (i === undefined) continue;
      const { x, y } = image.velocity;
      drawImage(pen, bodies, i, image, speed ? this.#speeds.colorOf(Math.hypot(x, y)) : undefined);
      if (!velocity) continue;
      const ink = palette.faded(palette.inkColor(pen.ground), 0.5);
      pen.arrow(image.center, { x: factor * x, y: factor * y }, ink);
    }
  }

  #notes(pen: Pen): Key[] {
    const { strobe, overlays, units } = this.#world;
    return [
      strobe > 0 && `an image every ${withUnit(brief(strobe), units.time)}`,
      overlays.grid && !overlays.axes && `grid ${withUnit(brief(gridStep(pen)), units.length)}`,
    ].flatMap((caption) => (caption ? [{ caption }] : []));
  }

  #caption(captions: Captions, time: number, keys: Key[]): void {
    const world = this.#world;
    const { overlays, title, impactCount, rate, units } = world;
    const counters = [
      overlays.impacts && `${impactCount} impact${impactCount === 1 ? "" : "s"}`,
      overlays.time && clockText(time, rate, units.time),
    ];
    captions.addHeading(overlays.title ? title : "", counters.filter(Boolean).join(" · "));
    if (overlays.stopwatch) {
      const reading = this.stopwatch.reading(time);
      const turns = reading / roundUp(SECONDS_IN_A_TURN * world.playingSpeed());
      captions.addStopwatch(
        clockText(reading, rate, units.time),
        turns,
        this.stopwatch.isRunning(time),
      );
    }
    for (const key of keys) captions.addKey(key);
  }
}
