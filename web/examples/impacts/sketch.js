// Bodies carry data of your own, and a handler hears of each impact.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld();
  for (const body of world.scatter({ count: 30, radius: [12, 28], speed: [60, 200] })) {
    body.lastHit = -Infinity;
  }
  world.on("impact", ({ a, b, time }) => {
    if (a.body && b.body) a.body.lastHit = b.body.lastHit = time;
  });
}

function draw() {
  background(30, 30, 40);
  world.update();

  stroke(150, 159, 182);
  for (const { position, radius, lastHit } of world.bodies) {
    fill(250, 196, 84, 255 * exp(3 * (lastHit - world.time)));
    circle(position.x, position.y, 2 * radius);
  }
}
