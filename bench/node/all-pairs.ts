// The baseline: the loop that tutorials teach, for a gas. ../engine_all_pairs.cpp is its twin.
import type { Load, Scene } from "./simulation.js";
import { discOf } from "./simulation.js";

type Ball = Record<"x" | "y" | "vx" | "vy" | "radius" | "mass", number>;

function move(ball: Ball, { size, rate, restitution }: Scene): void {
  const [right, bottom] = [size[0] - ball.radius, size[1] - ball.radius];
  ball.x += ball.vx / rate;
  ball.y += ball.vy / rate;
  if (ball.x < ball.radius) ball.vx = restitution * Math.abs(ball.vx);
  if (ball.x > right) ball.vx = -restitution * Math.abs(ball.vx);
  if (ball.y < ball.radius) ball.vy = restitution * Math.abs(ball.vy);
  if (ball.y > bottom) ball.vy = -restitution * Math.abs(ball.vy);
  ball.x = Math.min(Math.max(ball.x, ball.radius), right);
  ball.y = Math.min(Math.max(ball.y, ball.radius), bottom);
}

function collide(a: Ball, b: Ball, restitution: number): void {
  const distance = Math.hypot(b.x - a.x, b.y - a.y);
  if (distance === 0) return;
  const [nx, ny] = [(b.x - a.x) / distance, (b.y - a.y) / distance];
  const push = (a.radius + b.radius - distance) / 2;
  a.x -= nx * push;
  a.y -= ny * push;
  b.x += nx * push;
  b.y += ny * push;
  const closing = Math.max(0, (a.vx - b.vx) * nx + (a.vy - b.vy) * ny);
  const change = ((1 + restitution) * closing) / (a.mass + b.mass);
  a.vx -= nx * change * b.mass;
  a.vy -= ny * change * b.mass;
  b.vx += nx * change * a.mass;
  b.vy += ny * change * a.mass;
}

export const load: Load = (scene) => {
  const balls = scene.bodies.map((disc): Ball => {
    const { radius, velocity, mass } = discOf(disc);
    const [[x, y], [vx, vy]] = [disc.position, velocity];
    return { x, y, vx, vy, radius, mass };
  });
  return {
    step() {
      for (const ball of balls) move(ball, scene);
      for (let first = 0; first < balls.length; first++) {
        const a = balls[first];
        for (let second = first + 1; second < balls.length; second++) {
          const b = balls[second];
          const dx = b.x - a.x;
          const dy = b.y - a.y;
          const reach = a.radius + b.radius;
          if (dx * dx + dy * dy < reach * reach) collide(a, b, scene.restitution);
        }
      }
    },
    motions: () => balls.map(({ x, y, vx, vy }) => [x, y, vx, vy, 0, 0]),
  };
};
