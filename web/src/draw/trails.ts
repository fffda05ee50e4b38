import type { Body, World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import { clamp, faded } from "./palette.js";
import type { Pen } from "./pen.js";

const MOST_TRAILS = 200;
/** In one path. A longer one is marked only every few steps. */
const MOST_MARKS = 4096;
const SHADES = 24;
/** In pixels. */
const SHORTEST_CHORD = 2;

interface Mark {
  time: number;
  x: number;
  y: number;
}

/** The bodies that can move or, of too many, the first that have names, or failing any the first. */
function leadingBodies(bodies: readonly Body[]): Body[] {
  const moving = bodies.filter((body) => !body.fixed);
  const named = moving.length > MOST_TRAILS ? moving.filter((body) => body.name) : [];
  return (named.length > 0 ? named : moving).slice(0, MOST_TRAILS);
}

/** The recent paths of the bodies that `world.trails` asks for. */
export class Trails {
  #paths = new Map<Body, Mark[]>();
  /** For each list of bodies that the world has had. */
  readonly #leaders = new WeakMap<readonly Body[], Body[]>();

  observe(world: World): void {
    const { seconds, bodies } = world.trails;
    const { time } = world;
    const kept = new Map<Body, Mark[]>();
    for (const body of seconds > 0 ? (bodies.length > 0 ? bodies : this.#lead(world.bodies)) : []) {
      if (!body.exists) continue;
      const path = this.#paths.get(body) ?? [];
      while (path.length > 0 && path[0].time < time - seconds) path.shift();
      if (time - (path.at(-1)?.time ?? -Infinity) >= seconds / MOST_MARKS) {
        path.push({ time, ...body.center });
      }
      kept.set(body, path);
    }
    this.#paths = kept;
  }

  /** `now` is the time that the frame shows. */
  draw(world: World, pen: Pen, { centers, radii, colors, facts }: DrawnBodies, now: number): void {
    if (this.#paths.size === 0) return;
    const { seconds } = world.trails;
    const leap = world.bounds.type === "wrap" ? 0.5 : Infinity;
    // Round ends would overlap, and show as beads.
    pen.context.lineCap = "butt";
    world.bodies.forEach((body, i) => {
      const path = this.#paths.get(body);
      if (!path) return;
      const width = clamp(
        (facts[i].figure?.thickness ?? radii[i]) / 4,
        1.3 * pen.point,
        3 * pen.point,
      );
      let [x, y] = centers.subarray(2 * i);
      let line = [x, y];
      let shade = 0;
      const finish = () => {
        const youth = 1 - (shade + 0.5) / SHADES;
        pen.path(line).stroke(width * (0.6 + 0.4 * youth), faded(colors[i], 0.8 * youth));
        line = [x, y];
      };
      for (let at = path.length - 1; at >= 0; at--) {
        const mark = path[at];
        const [dx, dy] = [Math.abs(mark.x - x), Math.abs(mark.y - y)];
        if (mark.time > now || (dx + dy) * pen.scale < SHORTEST_CHORD) continue;
        const age = Math.min(Math.floor((SHADES * (now - mark.time)) / seconds), SHADES - 1);
        const wrapped = dx > leap * world.size.x || dy > leap * world.size.y;
        ({ x, y } = mark);
        if (!wrapped) line.push(x, y);
        if (wrapped || age !== shade) finish();
        shade = age;
      }
      finish();
    });
    pen.context.lineCap = "round";
  }

  #lead(bodies: readonly Body[]): Body[] {
    const leaders = this.#leaders.get(bodies) ?? leadingBodies(bodies);
    this.#leaders.set(bodies, leaders);
    return leaders;
  }
}
