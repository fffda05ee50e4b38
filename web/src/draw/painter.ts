import type { Body, Box, Joint, Link, World } from "../index.js";
import { drawBodies, lookAtBody, markBody, readBodies, type BodyFacts } from "./bodies.js";
import { drawCaptions, FULL_ARROW, type Key } from "./captions.js";
import { brief, Gauges } from "./gauges.js";
import { JointPicture, lookAtJoint, type JointFacts } from "./joints.js";
import { LinkPicture, lookAtLink, type LinkFacts } from "./links.js";
import * as palette from "./palette.js";
import { Pen, type Context } from "./pen.js";
import { drawEmitters, drawForces, drawWalls } from "./scenery.js";
import { Survey } from "./survey.js";
import { Trails } from "./trails.js";

export const groundOf = ({ background }: World) =>
  background ? palette.rgba(background) : palette.BACKGROUND;

export const viewOf = ({ view, size }: World): Box =>
  view ?? { x: 0, y: 0, width: size.x, height: size.y };

/** The transform that shows the world's view as large as it fits, in the middle of an area. */
export function fitView(world: World, width: number, height: number): DOMMatrix {
  const view = viewOf(world);
  const scale = Math.min(width / view.width, height / view.height);
  const x = width / 2 - scale * (view.x + view.width / 2);
  const y = height / 2 - scale * (view.y + view.height / 2);
  return new DOMMatrix([scale, 0, 0, scale, x, y]);
}

/** What a picture singles out. */
interface Marked {
  bodies?: readonly Body[];
  joint?: Joint;
}

/** Draws a world on a canvas, as the window's `Illustrator` in src/draw does. */
export class Painter {
  readonly #world: World;
  readonly #bodies = new Survey<Body, BodyFacts>();
  readonly #links = new Survey<Link, LinkFacts>();
  readonly #joints = new Survey<Joint, JointFacts>();
  readonly #trails = new Trails();
  readonly #gauges = new Gauges();

  constructor(world: World) {
    this.#world = world;
  }

  /** To be called after each step. */
  observe(): void {
    this.#trails.observe(this.#world);
  }

  /** Under the context's transform, whose state it leaves as it was. It paints no background. */
  draw(context: Context, density: number, blend: number, marked: Marked = {}): void {
    context.save();
    try {
      const pen = new Pen(context, density, groundOf(this.#world));
      if (pen.scale > 0) this.#draw(pen, blend, marked);
    } finally {
      context.restore();
    }
  }

  #draw(pen: Pen, blend: number, marked: Marked): void {
    const world = this.#world;
    const { overlays, linkCount } = world;
    const time = Math.max(0, world.time - (1 - blend) / world.rate);
    const keys: Key[] = [];

    const bodyFacts = this.#bodies.of(world.bodies, (body) => lookAtBody(body, linkCount));
    const bodies = readBodies(world, pen, blend, bodyFacts);
    const linkFacts = this.#links.of(world.links, lookAtLink);
    const links = new LinkPicture(world, pen, blend, linkFacts, this.#linkColors(pen, keys));
    const jointFacts = this.#joints.of(world.joints, lookAtJoint);
    const joints = new JointPicture(world, pen, blend, jointFacts, bodies);

    const velocities = overlays.speed || overlays.velocity ? world.readVelocities() : [];
    const speeds = new Float64Array(velocities.length / 2).map((_, i) =>
      Math.hypot(velocities[2 * i], velocities[2 * i + 1]),
    );
    const fullSpeed = this.#gauges.fullSpeed(world, speeds);
    if (overlays.speed) {
      keys.push({ caption: `speed 0 to ${brief(fullSpeed)}`, ramp: palette.SPEED_RAMP });
      speeds.forEach((speed, i) => {
        if (speed === 0 && bodyFacts[i].role === "scenery") return;
        const hue = palette.along(palette.SPEED_RAMP, speed / fullSpeed);
        bodies.colors[i] = palette.withAlpha(hue, bodies.colors[i] & 255);
      });
    }

    drawForces(world, pen);
    drawEmitters(world, pen);
    this.#trails.draw(world, pen, bodies, time);
    drawWalls(world, pen, time);
    links.drawLinks(false);
    joints.drawArms();
    drawBodies(world, pen, bodies, time);
    links.drawLinks(true);
    links.drawPins();
    joints.drawMarks();

    if (overlays.velocity) {
      keys.push({ caption: `speed ${brief(fullSpeed)}` });
      const factor = (FULL_ARROW * pen.point) / fullSpeed;
      for (let at = 0; at < velocities.length; at += 2) {
        const [x, y] = bodies.centers.subarray(at);
        pen.arrow(x, y, factor * velocities[at], factor * velocities[at + 1]);
      }
    }
    for (const body of marked.bodies ?? []) markBody(pen, bodies, world.bodies.indexOf(body));
    if (marked.joint) joints.select(world.joints.indexOf(marked.joint));
    drawCaptions(world, pen, bodies, time, keys);
  }

  #linkColors({ ground }: Pen, keys: Key[]): Uint32Array {
    const world = this.#world;
    if (!world.overlays.tension || world.linkCount === 0) {
      return palette.pack(world.readLinkColors(null, palette.css(palette.wallColor(ground))));
    }
    const tensions = world.readLinkTensions();
    const full = this.#gauges.fullTension(tensions);
    const ramp = palette.tensionRamp(ground);
    keys.push({ caption: `tension ${brief(-full)} to ${brief(full)}`, ramp });
    return Uint32Array.from(tensions, (tension) => palette.along(ramp, (1 + tension / full) / 2));
  }
}
