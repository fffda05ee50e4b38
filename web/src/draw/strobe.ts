import type { Body, Vec2, World } from "../index.js";
import { minus } from "./figure.js";

const MOST_FLASHES = 1000;
const MOST_IMAGES = 20_000;
/** In intervals. A flash that falls on a step, but for rounding, belongs to it. */
const ROUNDING = 1e-9;

/** The x and y of a body's centre of mass and its angle, and how fast each changes. */
interface State {
  place: number[];
  rate: number[];
}

export interface Image {
  /** The body's. */
  number: number;
  center: Vec2;
  velocity: Vec2;
  angle: number;
}

function stateOf({ center, velocity, angle, spin }: Body): State {
  return { place: [center.x, center.y, angle], rate: [velocity.x, velocity.y, spin] };
}

/** By the cubic that has both states, which are `span` apart. It is exact for free flight. */
function between(from: State, to: State, span: number, share: number): State {
  const terms = from.place.map((start, i) => {
    const chord = (to.place[i] - start) / span;
    return [
      from.rate[i],
      3 * chord - 2 * from.rate[i] - to.rate[i],
      from.rate[i] + to.rate[i] - 2 * chord,
    ];
  });
  return {
    place: terms.map(
      ([a, b, c], i) => from.place[i] + (a + (b + c * share) * share) * share * span,
    ),
    rate: terms.map(([a, b, c]) => a + (2 * b + 3 * c * share) * share),
  };
}

function afterFlight({ place, rate }: State, gravity: Vec2, time: number): State {
  const gain = [gravity.x * time, gravity.y * time, 0];
  return {
    place: place.map((start, i) => start + (rate[i] + gain[i] / 2) * time),
    rate: rate.map((start, i) => start + gain[i]),
  };
}

/** Where some bodies were at each multiple of `world.strobe`. The oldest are forgotten first. */
export class Strobe {
  #interval = 0;
  /** By the multiple. Those after a rewind stay until the run goes on. */
  #flashes: { multiple: number; images: Image[] }[] = [];
  #last = { time: -Infinity, states: new Map<Body, State>() };

  /** To be called at the start and after each step. */
  observe(world: World, bodies: readonly Body[]): void {
    const { strobe: interval, time } = world;
    if (interval !== this.#interval) this.#flashes = [];
    this.#interval = interval;
    const last = this.#last;
    this.skipTo(world, bodies);
    if (interval === 0) return;

    const most = Math.min(MOST_FLASHES, Math.ceil(MOST_IMAGES / bodies.length));
    const newest = Math.floor(time / interval + ROUNDING);
    const first =
      last.states.size > 0
        ? Math.floor(last.time / interval + ROUNDING) + 1
        : Math.ceil(time / interval - ROUNDING);
    while ((this.#flashes.at(-1)?.multiple ?? -1) >= first) this.#flashes.pop();
    for (let left = Math.min(newest - first + 1, most); left > 0; left--) {
      const multiple = newest + 1 - left;
      const images = bodies.map((body) => this.#image(world, body, last, multiple * interval));
      this.#flashes.push({ multiple, images });
    }
    this.#flashes.splice(0, this.#flashes.length - most);
  }

  /** The next step starts from here. */
  skipTo({ strobe, time }: World, bodies: readonly Body[]): void {
    const followed = strobe > 0 ? bodies : [];
    this.#last = { time, states: new Map(followed.map((body) => [body, stateOf(body)])) };
  }

  /** Those up to `time`, from the oldest on. */
  images(time: number): Image[] {
    const newest = time / this.#interval + ROUNDING;
    return this.#flashes.flatMap(({ multiple, images }) => (multiple <= newest ? images : []));
  }

  #image(
    world: World,
    body: Body,
    last: { time: number; states: Map<Body, State> },
    time: number,
  ): Image {
    let state = stateOf(body);
    const [before, span] = [last.states.get(body), world.time - last.time];
    if (before && time < world.time - ROUNDING * this.#interval) {
      const { size, bounds, gravity, impacts } = world;
      const move = minus(body.center, { x: before.place[0], y: before.place[1] });
      const hasWrapped =
        bounds.type === "wrap" && (Math.abs(move.x) > size.x / 2 || Math.abs(move.y) > size.y / 2);
      const blow = impacts.find(({ a, b }) => a.body === body || b.body === body)?.time;
      // No smooth curve goes through a bounce or a jump, so the flight on that side of it is followed.
      const fall = { x: gravity.x * body.gravityScale, y: gravity.y * body.gravityScale };
      if (blow !== undefined && time <= blow) state = afterFlight(before, fall, time - last.time);
      else if (blow !== undefined || hasWrapped)
        state = afterFlight(state, fall, time - world.time);
      else state = between(before, state, span, (time - last.time) / span);
    }
    const [[x, y, angle], [vx, vy]] = [state.place, state.rate];
    return { number: body.number, center: { x, y }, velocity: { x: vx, y: vy }, angle };
  }
}
